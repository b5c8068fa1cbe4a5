`default_nettype none

// One block of ChaCha's keystream. The ring's round is a double round, as in salsa20.
module chacha #(
    parameter int UNROLL = 1,
    parameter bit PIPELINED = 0,
    parameter int ROUNDS = 20
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [255:0] in_key,
    input  wire [63:0]  in_counter,
    input  wire [63:0]  in_nonce,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [511:0] out_data
);
  localparam logic [127:0] EXPAND_32_BYTE_K = 128'h6b206574_79622d32_3320646e_61707865;
  localparam int DOUBLE_ROUNDS = ROUNDS / 2;
  localparam int COPIES = UNROLL < DOUBLE_ROUNDS ? UNROLL : DOUBLE_ROUNDS;
  // The inputs travel round the ring beside the state, for the final addition.
  localparam int INPUTS = 384;
  localparam int WIDTH = INPUTS + 512;

  if (ROUNDS % 2 != 0) begin : g_illegal
    ROUNDS_must_be_even stop_elaboration ();
  end

  wire [INPUTS-1:0] inputs = {in_nonce, in_counter, in_key};
  wire [COPIES*WIDTH-1:0] round_in, round_out;
  wire [INPUTS-1:0] kept_inputs;
  wire [511:0] mixed;

  /* verilator lint_off PINCONNECTEMPTY */
  round_ring #(
      .WIDTH(WIDTH),
      .ROUNDS(DOUBLE_ROUNDS),
      .UNROLL(COPIES),
      .PIPELINED(PIPELINED)
  ) ring (
      .*,
      .in_data({inputs, inputs, EXPAND_32_BYTE_K}),
      .out_data({kept_inputs, mixed}),
      .round_lap(),
      .round_result(round_out)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < COPIES; i++) begin : g_round
    wire [511:0] halfway;
    chacha_round columns (
        .state(round_in[i*WIDTH+:512]),
        .next_state(halfway)
    );
    chacha_round diagonals (
        .state(halfway),
        .next_state(round_out[i*WIDTH+:512])
    );
    assign round_out[i*WIDTH+512+:INPUTS] = round_in[i*WIDTH+512+:INPUTS];
  end

  word_adders #(
      .WORDS(16)
  ) final_addition (
      .left(mixed),
      .right({kept_inputs, EXPAND_32_BYTE_K}),
      .sums(out_data)
  );
endmodule

`default_nettype wire
