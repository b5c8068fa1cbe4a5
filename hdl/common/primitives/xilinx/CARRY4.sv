`default_nettype none

// Model of four bits of Xilinx's carry chain: a bit passes its carry on where S is 1, else gives DI.
module CARRY4 (
    input  wire       CI, CYINIT,
    input  wire [3:0] DI, S,
    output wire [3:0] CO, O
);
  // Two operands that differ where S is 1, and both equal DI elsewhere, carry in the same way.
  wire [4:0] sum = {1'b0, DI | S} + {1'b0, DI & ~S} + 5'(CI | CYINIT);
  assign O = sum[3:0];
  assign CO = {sum[4], sum[3:1] ^ S[3:1]};
endmodule

`default_nettype wire
