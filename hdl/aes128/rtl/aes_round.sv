`default_nettype none

// One AES-128 round with its step of the key expansion (FIPS 197).
// Byte k starts at bit 8k, and sits in row k mod 4 of column k div 4.
module aes_round (
    input  wire [127:0] state,
    input  wire [127:0] key,          // the previous round's key
    input  wire [7:0]   rcon,
    output wire [127:0] next_state,
    output wire [127:0] next_key,
    output wire [127:0] final_state   // without MixColumns, as the last round has it
);
  function automatic [7:0] xtime(input logic [7:0] b);
    xtime = (b << 1) ^ (b[7] ? 8'h1b : 8'h00);
  endfunction

  function automatic [127:0] mix_columns(input logic [127:0] s);
    logic [31:0] column, pairs;
    for (int c = 0; c < 4; c++) begin
      column = s[32*c+:32];
      pairs = column ^ {column[7:0], column[31:8]};
      for (int r = 0; r < 4; r++) begin
        mix_columns[32*c+8*r+:8] =
            xtime(pairs[8*r+:8]) ^ column[8*((r+1)%4)+:8] ^ pairs[8*((r+2)%4)+:8];
      end
    end
  endfunction

  function automatic [127:0] expand(input logic [127:0] words, input logic [31:0] first);
    logic [31:0] word;
    word = first;
    for (int c = 0; c < 4; c++) begin
      word ^= words[32*c+:32];
      expand[32*c+:32] = word;
    end
  endfunction

  wire [127:0] shifted;
  wire [31:0] key_word;

  for (genvar k = 0; k < 16; k++) begin : g_sub_bytes_shift_rows
    aes_sbox sbox (
        .value(state[8*((k+4*(k%4))%16)+:8]),
        .substituted(shifted[8*k+:8])
    );
  end

  for (genvar r = 0; r < 4; r++) begin : g_rot_word_sub_word
    aes_sbox sbox (
        .value(key[96+8*((r+1)%4)+:8]),
        .substituted(key_word[8*r+:8])
    );
  end

  assign next_key = expand(key, key_word ^ 32'(rcon));
  assign next_state = mix_columns(shifted) ^ next_key;
  assign final_state = shifted ^ next_key;
endmodule

`default_nettype wire
