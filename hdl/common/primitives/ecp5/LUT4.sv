`default_nettype none

// Model of ECP5's four-input LUT.
module LUT4 #(
    parameter logic [15:0] INIT = '0
) (
    input  wire A, B, C, D,
    output wire Z
);
  assign Z = INIT[{D, C, B, A}];
endmodule

`default_nettype wire
