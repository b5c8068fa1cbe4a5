`default_nettype none

// JH's round constants, each made from the one before by a quarter-size round.
module jh_round_constant #(
    parameter bit MAPPED = 0
) (
    input  wire         clk,
    input  wire         rewind,    // to round 0; overrides advance
    input  wire         advance,
    output wire [255:0] selectors  // in the order of the state's nibbles within a plane
);
  localparam logic [255:0] ROOT_2_FRACTION =
      256'h6a09e667f3bcc908b2fb1366ea957d3e3adec17512775099da2f590b0667322a;

  // Bit i of a constant is in plane i mod 4 of nibble i div 4, and selects for state nibble i.
  function automatic [255:0] as_planes(input logic [255:0] constant);
    for (int i = 0; i < 256; i++) as_planes[{i[1:0], i[2], i[7:3]}] = constant[i];
  endfunction

  function automatic [255:0] as_selectors(input logic [255:0] planes);
    for (int i = 0; i < 256; i++) as_selectors[{i[0], i[7:1]}] = planes[{i[1:0], i[2], i[7:3]}];
  endfunction

  localparam logic [255:0] FIRST = as_planes(ROOT_2_FRACTION);

  wire [255:0] constant_d;
  logic [255:0] constant_q;

  jh_round #(
      .NIBBLES(64),
      .SELECTS(0),
      .MAPPED(MAPPED)
  ) round (
      .state(constant_q),
      .selectors(64'b0),
      .next_state(constant_d)
  );

  always_ff @(posedge clk) begin
    if (rewind) constant_q <= FIRST;
    else if (advance) constant_q <= constant_d;
  end

  assign selectors = as_selectors(constant_q);
endmodule

`default_nettype wire
