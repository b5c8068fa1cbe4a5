`default_nettype none

// Registers and control of a round-based core. The core places UNROLL copies of its round
// between round_in and round_out; a block laps them until it has been through ROUNDS rounds.
//
// The load multiplexer sits behind the rounds, so its select is off the critical path. The
// result leaves from whichever copy computes the last round, so UNROLL need not divide ROUNDS.
module round_ring #(
    parameter int WIDTH = 8,
    parameter int RESULT_WIDTH = WIDTH,
    parameter int ROUNDS = 10,
    parameter int UNROLL = 1,     // more copies: fewer laps, more area
    parameter bit PIPELINED = 0,  // a register before every copy: UNROLL blocks in flight
    localparam int LAPS = (ROUNDS + UNROLL - 1) / UNROLL,
    localparam int LAP_WIDTH = LAPS > 1 ? $clog2(LAPS) : 1
) (
    input  wire                           clk,
    input  wire                           rst,
    input  wire                           in_valid,
    output wire                           in_ready,
    input  wire [WIDTH-1:0]               in_data,
    output wire                           out_valid,
    input  wire                           out_ready,
    output wire [RESULT_WIDTH-1:0]        out_data,

    // Copy i computes round number round_lap[i] * UNROLL + i.
    output wire [UNROLL*LAP_WIDTH-1:0]    round_lap,
    output wire [UNROLL*WIDTH-1:0]        round_in,
    input  wire [UNROLL*WIDTH-1:0]        round_out,
    // What the core would output if that copy's round were the last. Only one copy's is used.
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [UNROLL*RESULT_WIDTH-1:0] round_result
    /* verilator lint_on UNUSEDSIGNAL */
);
  localparam int STAGES = PIPELINED ? UNROLL : 1;
  localparam int EXIT_COPY = (ROUNDS - 1) % UNROLL;
  localparam int EXIT_STAGE = PIPELINED ? EXIT_COPY : 0;

  if (UNROLL < 1 || UNROLL > ROUNDS) begin : g_illegal
    UNROLL_must_be_between_1_and_ROUNDS stop_elaboration ();
  end

  logic [STAGES-1:0] valid_q, last_lap_q;
  logic [STAGES*LAP_WIDTH-1:0] lap_q;

  wire advance = !out_valid || out_ready;
  wire [STAGES-1:0] stays = valid_q & ~(STAGES'(out_valid) << EXIT_STAGE);
  wire laps_again = stays[STAGES-1];
  wire [LAP_WIDTH-1:0] ending_lap = lap_q[(STAGES-1)*LAP_WIDTH+:LAP_WIDTH];

  assign in_ready = advance && !laps_again;
  assign out_valid = valid_q[EXIT_STAGE] && last_lap_q[EXIT_STAGE];
  assign out_data = round_result[EXIT_COPY*RESULT_WIDTH+:RESULT_WIDTH];

  // Each stage's control bits shift on to the next; those of stage 0 start a lap.
  always_ff @(posedge clk) begin
    if (advance) begin
      valid_q <= STAGES'({stays, laps_again || in_valid});
      last_lap_q <= STAGES'({
        last_lap_q, laps_again ? ending_lap == LAP_WIDTH'(LAPS - 2) : LAPS == 1
      });
      lap_q <= (STAGES * LAP_WIDTH)'({lap_q, laps_again ? ending_lap + 1'b1 : LAP_WIDTH'(0)});
    end
    if (rst) valid_q <= '0;
  end

  for (genvar i = 0; i < UNROLL; i++) begin : g_copy
    localparam int PREVIOUS = (i + UNROLL - 1) % UNROLL;
    wire [WIDTH-1:0] arriving = round_out[PREVIOUS*WIDTH+:WIDTH];

    assign round_lap[i*LAP_WIDTH+:LAP_WIDTH] = lap_q[(PIPELINED?i : 0)*LAP_WIDTH+:LAP_WIDTH];

    if (i == 0 || PIPELINED) begin : g_registered
      logic [WIDTH-1:0] state_q;
      always_ff @(posedge clk) begin
        if (advance) state_q <= i == 0 && !laps_again ? in_data : arriving;
      end
      assign round_in[i*WIDTH+:WIDTH] = state_q;
    end else begin : g_chained
      assign round_in[i*WIDTH+:WIDTH] = arriving;
    end
  end
endmodule

`default_nettype wire
