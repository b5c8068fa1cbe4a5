`default_nettype none

// The Keccak-f permutation on a whole state of WIDTH bits.
module keccak_f #(
    parameter int WIDTH = 400,
    parameter int UNROLL = 1,
    parameter bit PIPELINED = 0
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    output wire             in_ready,
    input  wire [WIDTH-1:0] in_data,
    output wire             out_valid,
    input  wire             out_ready,
    output wire [WIDTH-1:0] out_data
);
  localparam int LANE = WIDTH / 25;
  localparam int ROUNDS = 12 + 2 * $clog2(LANE);
  localparam int RC_BITS = $clog2(LANE) + 1;
  localparam int LAP_WIDTH = ROUNDS > UNROLL ? $clog2((ROUNDS + UNROLL - 1) / UNROLL) : 1;

  if (WIDTH != 200 && WIDTH != 400 && WIDTH != 800 && WIDTH != 1600) begin : g_illegal
    WIDTH_must_be_200_400_800_or_1600 stop_elaboration ();
  end

  wire [UNROLL*LAP_WIDTH-1:0] round_lap;
  wire [UNROLL*WIDTH-1:0] round_in, round_out;

  round_ring #(
      .WIDTH(WIDTH),
      .ROUNDS(ROUNDS),
      .UNROLL(UNROLL),
      .PIPELINED(PIPELINED)
  ) ring (
      .*,
      .round_result(round_out)
  );

  for (genvar i = 0; i < UNROLL; i++) begin : g_round
    wire [RC_BITS-1:0] round_constant;

    keccak_round_constant #(
        .RC_BITS(RC_BITS),
        .INDEX_WIDTH(LAP_WIDTH),
        .FIRST(i),
        .STRIDE(UNROLL)
    ) constants (
        .index(round_lap[i*LAP_WIDTH+:LAP_WIDTH]),
        .round_constant
    );

    keccak_round #(
        .LANE(LANE)
    ) round (
        .state(round_in[i*WIDTH+:WIDTH]),
        .round_constant,
        .next_state(round_out[i*WIDTH+:WIDTH])
    );
  end
endmodule

`default_nettype wire
