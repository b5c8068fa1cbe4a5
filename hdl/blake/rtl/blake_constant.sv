`default_nettype none

// One of BLAKE's sixteen constants.
module blake_constant #(
    parameter int WORD = 32
) (
    input  wire [3:0]      index,
    output wire [WORD-1:0] value
);
  wire [16*WORD-1:0] words = blake_pkg::PI_FRACTION[1023-:16*WORD];
  wire [3:0] from_bottom = ~index;
  assign value = words[WORD*from_bottom+:WORD];
endmodule

`default_nettype wire
