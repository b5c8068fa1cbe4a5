`default_nettype none

module gimli_round (
    input  wire [4:0]   number,  // from 24 down to 1
    input  wire [383:0] state,
    output wire [383:0] next_state
);
  wire [127:0] top;
  for (genvar column = 0; column < 4; column++) begin : g_column
    wire [31:0] a = state[32*column+:32], b = state[128+32*column+:32];
    wire [31:0] x = {a[7:0], a[31:8]}, y = {b[22:0], b[31:23]}, z = state[256+32*column+:32];
    assign top[32*column+:32] = z ^ y ^ ((x & y) << 3);
    assign next_state[128+32*column+:32] = y ^ x ^ ((x | z) << 1);
    assign next_state[256+32*column+:32] = x ^ (z << 1) ^ ((y & z) << 2);
  end

  wire [31:0] constant = 32'h9e377900 | 32'(number);
  wire [127:0] small_swap = {top[95:64], top[127:96], top[31:0], top[63:32] ^ constant};
  wire [127:0] big_swap = {top[63:0], top[127:64]};
  assign next_state[127:0] = number[0] ? top : number[1] ? big_swap : small_swap;
endmodule

`default_nettype wire
