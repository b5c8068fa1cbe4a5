`default_nettype none

// a or, if use_b, b. With EXCLUSIVE, a or a ^ b.
module word_select #(
    parameter int WIDTH = 32,
    parameter bit EXCLUSIVE = 0
) (
    input  wire [WIDTH-1:0] a, b,
    input  wire             use_b,
    output wire [WIDTH-1:0] result
);
  assign result = !use_b ? a : EXCLUSIVE ? a ^ b : b;
endmodule

`default_nettype wire
