`default_nettype none

// A round of Keccak-f[1600] in three steps of one or two LUTs, with or without registers between.
module keccak_staged_round #(
    parameter bit REGISTERED = 1,
    parameter int COPIES = 8  // of `advance`: each serves some neighbouring slices of the state
) (
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire              clk,
    input  wire [COPIES-1:0] advance,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [1599:0]     state,
    input  wire [1599:0]     added,  // after chi
    output wire [1599:0]     next_state
);
  localparam int SLICES = 64 / COPIES;

  // Four planes in one LUT, and the fifth in the LUT that joins two columns.
  function automatic [319:0] theta_effect(input logic [1599:0] a);
    logic [319:0] four, fifth;
    {fifth, four} = {a[1280+:320], a[960+:320] ^ a[640+:320] ^ a[320+:320] ^ a[0+:320]};
    for (int x = 0; x < 5; x++) begin
      theta_effect[64*x+:64] = four[(x+4)%5*64+:64] ^ fifth[(x+4)%5*64+:64]
          ^ keccak_lanes::rotate_left(four[(x+1)%5*64+:64] ^ fifth[(x+1)%5*64+:64], 1);
    end
  endfunction

  wire [319:0] effect_d = theta_effect(state);
  logic [319:0] effect;
  logic [1599:0] kept, after_theta;
  wire [1599:0] after_theta_d = kept ^ {5{effect}};

  if (REGISTERED) begin : g_registered
    always_ff @(posedge clk) begin
      for (int at = 0; at < 1600; at += SLICES) begin
        if (advance[at/SLICES%COPIES]) begin
          kept[at+:SLICES] <= state[at+:SLICES];
          after_theta[at+:SLICES] <= after_theta_d[at+:SLICES];
        end
      end
      for (int at = 0; at < 320; at += SLICES) begin
        if (advance[at/SLICES%COPIES]) effect[at+:SLICES] <= effect_d[at+:SLICES];
      end
    end
  end else begin : g_chained
    always_comb {effect, kept} = {effect_d, state};
    always_comb after_theta = after_theta_d;
  end

  for (genvar y = 0; y < 5; y++) begin : g_plane
    wire [319:0] plane;
    wire [447:0] wrapped = {plane[127:0], plane};
    for (genvar x = 0; x < 5; x++) begin : g_lane
      localparam int ORIGIN = keccak_lanes::origin(x + 5 * y);
      localparam int OFFSET = keccak_lanes::offset_into(x + 5 * y);
      assign plane[64*x+:64] = keccak_lanes::rotate_left(after_theta[64*ORIGIN+:64], OFFSET);
    end
    assign next_state[320*y+:320] =
        wrapped[0+:320] ^ (~wrapped[64+:320] & wrapped[128+:320]) ^ added[320*y+:320];
  end
endmodule

`default_nettype wire
