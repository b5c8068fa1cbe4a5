`default_nettype none

// Model of the multiplexer that joins the two LUTs of an ECP5 slice.
module PFUMX (
    input  wire ALUT, BLUT, C0,
    output wire Z
);
  assign Z = C0 ? ALUT : BLUT;
endmodule

`default_nettype wire
