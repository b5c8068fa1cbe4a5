`default_nettype none

// The linear steps of AES (FIPS 197). Byte k starts at bit 8k, in row k mod 4 of column k div 4.
package aes_pkg;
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

  function automatic [7:0] rcon_of(input int round);
    rcon_of = 8'h01;
    for (int i = 0; i < round; i++) rcon_of = xtime(rcon_of);
  endfunction
endpackage

`default_nettype wire
