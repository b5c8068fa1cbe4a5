`default_nettype none

// Steps through a message, a cycle ahead of the datapath, whose controls are therefore registers.
//
//   HEADER  6 cycles    takes the salt and the first counter
//   CHAIN   16 cycles   finalises one block and sets up the next, two cycles for each word of h
//   ROUNDS  800 cycles  five for each half of a G; the last two take the next counter
module blake_serial_control #(
    parameter bit REDUCED = 0
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        advance,
    input  wire        in_last,

    output logic       takes_salt, takes_counter, takes_message,
    output logic [3:0] word_number,  // of the word to take, or of the message word to read
    output logic [3:0] constant_number,
    output logic [3:0] state_address,
    output logic       adds_term,       // G's first step
    output logic       adds_b,          // its second, whose result belongs to a
    output logic       reads_chain,     // the first cycle for a word of h
    output logic       renews_chain,    // the second
    output logic       gives_digest,
    output logic [2:0] operation
);
  typedef enum logic [1:0] {HEADER, CHAIN, ROUNDS} stage_t;
  typedef enum logic [2:0] {ADD_TERM, ADD_B, MIX_D, ADD_C, MIX_B} step_t;
  // The salt's words are numbered 0 to 3, and the counter's 4 and 5.
  localparam logic [3:0] HEADER_START = REDUCED ? 4 : 0;

  logic [1:0] stage_q;
  logic [2:0] step_q;
  logic [3:0] count_q, round_q;
  logic last_q;                // the block is its message's last
  logic opening_q, closing_q;  // CHAIN has no block before it, or none after it

  wire in_header = stage_q == HEADER, in_chain = stage_q == CHAIN, in_rounds = stage_q == ROUNDS;
  wire count_ends = count_q == (in_header ? 4'd5 : 4'd15);
  wire last_half = in_rounds && count_ends && round_q == 4'd9;
  wire counts = !in_rounds || step_q == MIX_B;

  // In the rounds, the count is the position in the round's permutation.
  wire diagonal = count_q[3], second_half = count_q[0];
  wire [1:0] row = step_q == ADD_TERM ? 2'd0 : step_q == MIX_D ? 2'd3 : step_q == ADD_C ? 2'd2 : 2'd1;
  wire [1:0] column = count_q[2:1] + (diagonal ? row : 2'd0);
  wire [7:0] pair = {
    blake_pkg::sigma(round_q, {count_q[3:1], 1'b1}), blake_pkg::sigma(round_q, {count_q[3:1], 1'b0})
  };
  wire fetches_counter = last_half && !last_q && (step_q == ADD_C || step_q == MIX_B);

  always_ff @(posedge clk) begin
    if (advance) begin
      step_q <= counts ? ADD_TERM : step_q + 1'b1;
      if (takes_message) last_q <= in_last;
      if (counts) count_q <= count_ends ? '0 : count_q + 1'b1;
      if (counts && count_ends) begin
        round_q <= in_rounds ? round_q + 1'b1 : '0;
        opening_q <= in_header;
        closing_q <= last_half && last_q;
        if (in_header || last_half) stage_q <= CHAIN;
        else if (closing_q) {stage_q, count_q} <= {HEADER, HEADER_START};
        else stage_q <= ROUNDS;
      end
    end
    if (rst) {stage_q, count_q} <= {HEADER, HEADER_START};
  end

  always_ff @(posedge clk) begin
    if (advance) begin
      takes_salt <= !REDUCED && in_header && !count_q[2];
      takes_counter <= (in_header && count_q[2]) || fetches_counter;
      takes_message <= REDUCED ? in_rounds && step_q == ADD_TERM : in_chain && !closing_q;
      adds_term <= in_rounds && step_q == ADD_TERM;
      adds_b <= in_rounds && step_q == ADD_B;
      reads_chain <= in_chain && !count_q[0];
      renews_chain <= in_chain && count_q[0];
      gives_digest <= in_chain && count_q[0] && closing_q;

      if (in_rounds) begin
        {constant_number, word_number} <= second_half ? {pair[3:0], pair[7:4]} : pair;
        if (fetches_counter) word_number[0] <= step_q == MIX_B;
        state_address <= {row, column};
        operation <= step_q == MIX_D || step_q == MIX_B
            ? blake_serial_pkg::ROTATED | 3'({second_half, step_q == MIX_B})
            : blake_serial_pkg::SUM;
      end else begin
        word_number <= count_q;
        constant_number <= {1'b0, count_q[3:1]};
        state_address <= {!count_q[0], count_q[3:1]};
        operation <= opening_q ? blake_serial_pkg::INITIAL_VALUE : blake_serial_pkg::XOR;
      end
    end
    if (rst) {takes_salt, takes_counter, takes_message, gives_digest} <= '0;
  end
endmodule

`default_nettype wire
