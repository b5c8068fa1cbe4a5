`default_nettype none

// The Ascon permutation of 12 rounds, unrolled, for the benchmarks.
module ascon #(
    parameter int UNROLL = 3
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [319:0] in_data,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [319:0] out_data
);
  // The round's number, and the state.
  localparam int WIDTH = 4 + 320;

  wire [UNROLL*WIDTH-1:0] round_in, round_out;
  wire [UNROLL*320-1:0] round_result;

  /* verilator lint_off PINCONNECTEMPTY */
  round_ring #(
      .WIDTH(WIDTH),
      .RESULT_WIDTH(320),
      .ROUNDS(12),
      .UNROLL(UNROLL)
  ) ring (
      .*,
      .in_data({4'd0, in_data}),
      .round_lap()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < UNROLL; i++) begin : g_copy
    wire [3:0] number = round_in[i*WIDTH+320+:4];
    ascon_round round (
        .number,
        .state(round_in[i*WIDTH+:320]),
        .next_state(round_result[i*320+:320])
    );
    assign round_out[i*WIDTH+:WIDTH] = {number + 4'd1, round_result[i*320+:320]};
  end
endmodule

`default_nettype wire
