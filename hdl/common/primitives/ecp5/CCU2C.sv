`default_nettype none

// Model of two bits of ECP5's carry chain. Each bit's LUT says whether its carry passes on; if
// not, the first four entries of the same table, read by A and B, give the carry.
module CCU2C #(
    parameter logic [15:0] INIT0 = '0,
    parameter logic [15:0] INIT1 = '0,
    parameter INJECT1_0 = "YES",
    parameter INJECT1_1 = "YES"
) (
    input  wire CIN, A0, B0, C0, D0, A1, B1, C1, D1,
    output wire S0, S1, COUT
);
  if (INJECT1_0 != "NO" || INJECT1_1 != "NO") begin : g_illegal
    only_INJECT1_NO_is_modelled stop_elaboration ();
  end

  wire passes_0 = INIT0[{D0, C0, B0, A0}];
  wire passes_1 = INIT1[{D1, C1, B1, A1}];
  wire middle = passes_0 ? CIN : INIT0[{2'b00, B0, A0}];
  assign S0 = passes_0 ^ CIN;
  assign S1 = passes_1 ^ middle;
  assign COUT = passes_1 ? middle : INIT1[{2'b00, B1, A1}];
endmodule

`default_nettype wire
