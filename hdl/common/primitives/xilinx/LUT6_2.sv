`default_nettype none

// Model of Xilinx's six-input LUT with two outputs. O5 reads the lower half of the table.
module LUT6_2 #(
    parameter logic [63:0] INIT = '0
) (
    input  wire I0, I1, I2, I3, I4, I5,
    output wire O5, O6
);
  wire [5:0] index = {I5, I4, I3, I2, I1, I0};
  assign O6 = INIT[index];
  assign O5 = INIT[{1'b0, index[4:0]}];
endmodule

`default_nettype wire
