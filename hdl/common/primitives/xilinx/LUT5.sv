`default_nettype none

// Model of Xilinx's five-input LUT.
module LUT5 #(
    parameter logic [31:0] INIT = '0
) (
    input  wire I0, I1, I2, I3, I4,
    output wire O
);
  assign O = INIT[{I4, I3, I2, I1, I0}];
endmodule

`default_nettype wire
