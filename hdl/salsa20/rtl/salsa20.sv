`default_nettype none

// The Salsa20 core function: ten double rounds, then the input added word by word.
module salsa20 #(
    parameter int UNROLL = 1,
    parameter bit PIPELINED = 0
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [511:0] in_data,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [511:0] out_data
);
  // The input travels round the ring beside the state, for the final addition.
  localparam int WIDTH = 2 * 512;

  wire [UNROLL*WIDTH-1:0] round_in, round_out;
  wire [511:0] mixed, original;

  /* verilator lint_off PINCONNECTEMPTY */
  round_ring #(
      .WIDTH(WIDTH),
      .ROUNDS(10),
      .UNROLL(UNROLL),
      .PIPELINED(PIPELINED)
  ) ring (
      .*,
      .in_data({2{in_data}}),
      .out_data({original, mixed}),
      .round_lap(),
      .round_result(round_out)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < UNROLL; i++) begin : g_round
    salsa20_double_round round (
        .state(round_in[i*WIDTH+:512]),
        .next_state(round_out[i*WIDTH+:512])
    );
    assign round_out[i*WIDTH+512+:512] = round_in[i*WIDTH+512+:512];
  end

  for (genvar i = 0; i < 16; i++) begin : g_word
    assign out_data[32*i+:32] = mixed[32*i+:32] + original[32*i+:32];
  end
endmodule

`default_nettype wire
