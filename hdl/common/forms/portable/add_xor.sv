`default_nettype none

// The shared operator: a + b + carry_in or, if `exclusive`, x ^ y on the same carry chain.
// carry_in must be 0 for an XOR, and carry_out then is.
module add_xor #(
    parameter int WIDTH = 32,
    parameter bit SAME_OPERANDS = 1  // x and y are a and b
) (
    input  wire [WIDTH-1:0] a, b, x, y,
    input  wire             exclusive,
    input  wire             carry_in,
    output wire [WIDTH-1:0] result,
    output wire             carry_out
);
  wire [WIDTH-1:0] differing = SAME_OPERANDS ? a ^ b : x ^ y;
  wire [WIDTH:0] first = {1'b0, exclusive ? differing : a};
  wire [WIDTH:0] second = {1'b0, exclusive ? WIDTH'(0) : b};
  assign {carry_out, result} = first + second + (WIDTH + 1)'(carry_in);
endmodule

`default_nettype wire
