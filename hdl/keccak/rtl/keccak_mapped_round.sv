`default_nettype none

// A round of Keccak-f[1600] and the absorbing of a block, as three layers of LUT primitives:
// column parities, the rest of theta, and chi. Lane (x, y) starts at bit 64 * (x + 5y).
module keccak_mapped_round #(
    parameter int RATE = 1088
) (
    input  wire  [1599:0]   state,
    input  wire  [6:0]      round_constant,  // as keccak_round takes it
    input  wire             absorb,
    input  wire  [RATE-1:0] block,
    output logic [1599:0]   next_state
);
  localparam logic [31:0] A = lut_pin::A, B = lut_pin::B, C = lut_pin::C, D = lut_pin::D;
  localparam logic [31:0] E = lut_pin::E;
  localparam int RATE_LANES = RATE / 64;

  function automatic [31:0] chi(input logic [31:0] own, next, next_but_one);
    chi = own ^ (~next & next_but_one);
  endfunction

  wire [319:0] parity;
  logic [319:0] left, right;
  wire [1599:0] after_theta, after_chi;

  lut_row #(
      .WIDTH(320),
      .TABLES(A ^ B ^ C ^ D ^ E)
  ) column_parity (
      .operands(state),
      .results(parity)
  );

  always_comb begin
    for (int x = 0; x < 5; x++) begin
      left[64*x+:64] = parity[64*((x+4)%5)+:64];
      right[64*x+:64] = keccak_lanes::rotate_left(parity[64*((x+1)%5)+:64], 1);
    end
  end

  // Two bits of a column take the same two parities, so they share a LUT.
  for (genvar y = 0; y < 5; y += 2) begin : g_theta
    localparam int PLANES = y < 4 ? 2 : 1;
    lut_row #(
        .WIDTH(320),
        .INPUTS(2 + PLANES),
        .OUTPUTS(PLANES),
        .TABLES((32 * PLANES)'({A ^ B ^ D, A ^ B ^ C}))
    ) planes (
        .operands({state[320*y+:320*PLANES], right, left}),
        .results(after_theta[320*y+:320*PLANES])
    );
  end

  for (genvar y = 0; y < 5; y++) begin : g_plane
    wire [319:0] plane;
    wire [447:0] wrapped = {plane[127:0], plane};

    for (genvar x = 0; x < 5; x++) begin : g_lane
      localparam int LANE = x + 5 * y, ORIGIN = keccak_lanes::origin(LANE);
      localparam int OFFSET = keccak_lanes::offset_into(LANE);
      // Beyond the rate, neighbouring lanes share two of their three operands, and so a LUT.
      localparam int LANES = x < 4 && LANE - x % 2 >= RATE_LANES ? 2 : 1;

      assign plane[64*x+:64] = keccak_lanes::rotate_left(after_theta[64*ORIGIN+:64], OFFSET);

      if (LANE < RATE_LANES) begin : g_rate
        lut_row #(
            .WIDTH(64),
            .TABLES(chi(A, B, C) ^ (D & E))
        ) chi_and_absorb (
            .operands({{64{absorb}}, block[64*LANE+:64], wrapped[64*x+:192]}),
            .results(after_chi[64*LANE+:64])
        );
      end else if (LANES == 1 || x % 2 == 0) begin : g_capacity
        lut_row #(
            .WIDTH(64),
            .INPUTS(2 + LANES),
            .OUTPUTS(LANES),
            .TABLES((32 * LANES)'({chi(B, C, D), chi(A, B, C)}))
        ) chi_alone (
            .operands(wrapped[64*x+:64*(2+LANES)]),
            .results(after_chi[64*LANE+:64*LANES])
        );
      end
    end
  end

  always_comb begin
    next_state = after_chi;
    for (int j = 0; j < 7; j++) next_state[(1<<j)-1] = after_chi[(1<<j)-1] ^ round_constant[j];
  end
endmodule

`default_nettype wire
