`default_nettype none

// One AES-128 round with its step of the key expansion.
module aes_round (
    input  wire [127:0] state,
    input  wire [127:0] key,          // the previous round's key
    input  wire [7:0]   rcon,
    output wire [127:0] next_state,
    output wire [127:0] next_key,
    output wire [127:0] final_state   // without MixColumns, as the last round has it
);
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

  assign next_key = aes_pkg::expand(key, key_word ^ 32'(rcon));
  assign next_state = aes_pkg::mix_columns(shifted) ^ next_key;
  assign final_state = shifted ^ next_key;
endmodule

`default_nettype wire
