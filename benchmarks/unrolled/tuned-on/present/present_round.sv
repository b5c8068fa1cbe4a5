`default_nettype none

module present_round (
    input  wire [4:0]  number,  // from 1
    input  wire [79:0] key,
    input  wire [63:0] block,
    output wire [79:0] next_key,
    output wire [63:0] next_block
);
  localparam logic [63:0] SBOX = 64'h21748fe3da09b65c;

  wire [63:0] keyed = block ^ key[79:16];
  for (genvar i = 0; i < 16; i++) begin : g_nibble
    assign {next_block[48+i], next_block[32+i], next_block[16+i], next_block[i]} =
        SBOX[4*keyed[4*i+:4]+:4];
  end

  assign next_key = {SBOX[4*key[18:15]+:4], key[14:0], key[79:19]} ^ 80'({number, 15'd0});
endmodule

`default_nettype wire
