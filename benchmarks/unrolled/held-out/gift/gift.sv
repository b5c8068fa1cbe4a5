`default_nettype none

// GIFT-64 encryption, unrolled, for the benchmarks.
module gift #(
    parameter int UNROLL = 4
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [63:0]  in_data,
    input  wire [127:0] in_key,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [63:0]  out_data
);
  // The constants' shift register, the key and the block.
  localparam int WIDTH = 6 + 128 + 64;

  wire [UNROLL*WIDTH-1:0] round_in, round_out;
  wire [UNROLL*64-1:0] round_result;

  /* verilator lint_off PINCONNECTEMPTY */
  round_ring #(
      .WIDTH(WIDTH),
      .RESULT_WIDTH(64),
      .ROUNDS(28),
      .UNROLL(UNROLL)
  ) ring (
      .*,
      .in_data({6'd1, in_key, in_data}),
      .round_lap()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < UNROLL; i++) begin : g_copy
    gift_round round (.state(round_in[i*WIDTH+:WIDTH]), .next_state(round_out[i*WIDTH+:WIDTH]));
    assign round_result[i*64+:64] = round_out[i*WIDTH+:64];
  end
endmodule

`default_nettype wire
