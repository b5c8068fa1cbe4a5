`default_nettype none

// One block of ChaCha's keystream. The ring's round is a double round, as in salsa20.
module chacha #(
    parameter int UNROLL = 1,
    parameter bit PIPELINED = 0,
    parameter bit DEEP = 0,  // one double round in four stages, whatever the other two are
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
  localparam int COPIES = DEEP ? 4 : UNROLL < DOUBLE_ROUNDS ? UNROLL : DOUBLE_ROUNDS;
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
  wire [WIDTH-1:0] leaving;
  wire leaving_valid, leaving_ready;

  /* verilator lint_off PINCONNECTEMPTY */
  round_ring #(
      .WIDTH(WIDTH),
      .ROUNDS(DEEP ? 4 * DOUBLE_ROUNDS : DOUBLE_ROUNDS),
      .UNROLL(COPIES),
      .PIPELINED(PIPELINED || DEEP)
  ) ring (
      .*,
      .in_data({inputs, inputs, EXPAND_32_BYTE_K}),
      .out_valid(leaving_valid),
      .out_ready(leaving_ready),
      .out_data(leaving),
      .round_lap(),
      .round_result(round_out)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < COPIES; i++) begin : g_round
    wire [511:0] state = round_in[i*WIDTH+:512];
    wire [511:0] next_state;
    if (DEEP) begin : g_half
      chacha_round #(.HALVES(i % 2 == 0 ? 2'b01 : 2'b10)) half (.*);
    end else begin : g_double
      wire [511:0] halfway;
      chacha_round columns (.state, .next_state(halfway));
      chacha_round diagonals (.state(halfway), .next_state);
    end
    assign round_out[i*WIDTH+:WIDTH] = {round_in[i*WIDTH+512+:INPUTS], next_state};
  end

  if (DEEP) begin : g_own_stage
    // Or the final addition would make the last stage half as long again as the others.
    logic [WIDTH-1:0] result_q;
    logic valid_q;
    always_ff @(posedge clk) begin
      if (leaving_ready) {valid_q, result_q} <= {leaving_valid, leaving};
      if (rst) valid_q <= 1'b0;
    end
    assign leaving_ready = !valid_q || out_ready;
    assign {out_valid, kept_inputs, mixed} = {valid_q, result_q};
  end else begin : g_same_stage
    assign leaving_ready = out_ready;
    assign {out_valid, kept_inputs, mixed} = {leaving_valid, leaving};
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
