`default_nettype none

// The sponge for STREAMS messages with the same number of blocks, which take turns block by block.
//
// The control runs two cycles ahead of the state, so that every wide enable comes from a register.
// A block is added to the result of the last round, and to zero in any other cycle.
module keccak_lockstep #(
    parameter int DIGEST_BITS = 512,
    parameter int STREAMS = 3,
    localparam int RATE = 1600 - 2 * DIGEST_BITS
) (
    input  wire                   clk,
    input  wire                   rst,
    input  wire                   in_valid,
    output wire                   in_ready,
    input  wire [RATE-1:0]        in_data,
    input  wire                   in_last,
    output wire                   out_valid,
    input  wire                   out_ready,
    output wire [DIGEST_BITS-1:0] out_data
);
  localparam int COPIES = 8, SLICES = 64 / COPIES;

  if (STREAMS != 1 && STREAMS != 3) begin : g_illegal
    STREAMS_must_be_1_or_3 stop_elaboration ();
  end

  logic [STREAMS-1:0] turn_q;
  logic [4:0] round_q;
  logic round_22_q;
  // With round 23 the core absorbs, or else clears the state, and gives digests if it owes them.
  logic absorbs_q, clears_q, first_q, last_q, owes_q, digests_wait_q;

  wire steps = absorbs_q ? in_valid : !(clears_q && turn_q[0] && digests_wait_q);
  wire gives = steps && clears_q && last_q;
  assign in_ready = absorbs_q;

  logic [STREAMS-1:0] held_q;
  logic [1:0] gives_q, sent_q;
  logic moves_q;  // the digests move on two cycles after one is given or has left
  wire sends = out_valid && out_ready;
  assign out_valid = owes_q && held_q[STREAMS-1] && sent_q == '0;

  always_ff @(posedge clk) begin
    if (steps) turn_q <= STREAMS'({turn_q, turn_q[STREAMS-1]});
    if (steps && turn_q[STREAMS-1]) begin
      if (absorbs_q) {round_q, absorbs_q, first_q, last_q} <= {5'd0, 2'b00, in_last};
      else if (clears_q) {absorbs_q, clears_q, first_q, last_q} <= 4'b1010;
      else round_q <= round_q + 1'b1;
      round_22_q <= round_q == 5'd21;
      if (round_22_q) {absorbs_q, clears_q} <= {!last_q, last_q};
    end
    gives_q <= {gives_q[0], gives};
    sent_q  <= {sent_q[0], sends};
    moves_q <= gives || sends;
    if (gives_q[1] || sent_q[1]) held_q <= STREAMS'({held_q, gives_q[1]});
    if (gives_q[1]) owes_q <= 1'b1;
    if (sent_q[1] && STREAMS'({held_q, 1'b0}) == '0) {owes_q, digests_wait_q} <= '0;
    if (gives) digests_wait_q <= 1'b1;
    if (rst) begin
      {turn_q, round_q, clears_q} <= {STREAMS'(1), 5'd23, 1'b1};
      {round_22_q, absorbs_q, last_q, owes_q, digests_wait_q, held_q, gives_q, sent_q} <= '0;
    end
  end

  wire [6:0] constant;
  keccak_round_constant constants (.index(round_q), .round_constant(constant));

  logic [RATE-1:0] block_q, added_q;
  logic [6:0] constant_q;
  logic steps_q, clears_next_q;
  logic [COPIES-1:0] advance_q, zero_q, shifts_q, skips_q;

  always_ff @(posedge clk) begin
    {block_q, steps_q, clears_next_q} <= {in_data, steps, steps && clears_q};
    constant_q <= first_q ? '0 : constant;
    for (int at = 0; at < RATE; at += SLICES) begin
      added_q[at+:SLICES] <= skips_q[at/SLICES%COPIES] ? '0 : block_q[at+:SLICES];
    end
    for (int j = 0; j < 7; j++) begin
      added_q[(1<<j)-1] <= (!skips_q[0] && block_q[(1<<j)-1]) ^ constant_q[j];
    end
  end

  for (genvar i = 0; i < COPIES; i++) begin : g_copy
    (* keep *) always_ff @(posedge clk) begin
      {advance_q[i], zero_q[i]} <= {steps_q, clears_next_q};
      {shifts_q[i], skips_q[i]} <= {moves_q, !absorbs_q};
    end
  end

  logic [1599:0] state_q;
  wire [1599:0] next_state;
  keccak_staged_round #(
      .REGISTERED(STREAMS == 3),
      .COPIES(COPIES)
  ) round (
      .clk,
      .advance(advance_q),
      .state(state_q),
      .added(1600'(added_q)),
      .next_state
  );

  logic [STREAMS*DIGEST_BITS-1:0] digests_q;
  wire [STREAMS*DIGEST_BITS-1:0] shifted =
      (STREAMS * DIGEST_BITS)'({digests_q, next_state[DIGEST_BITS-1:0]});
  assign out_data = digests_q[(STREAMS-1)*DIGEST_BITS+:DIGEST_BITS];

  always_ff @(posedge clk) begin
    for (int at = 0; at < 1600; at += SLICES) begin
      if (zero_q[at/SLICES%COPIES]) state_q[at+:SLICES] <= '0;
      else if (advance_q[at/SLICES%COPIES]) state_q[at+:SLICES] <= next_state[at+:SLICES];
    end
    for (int at = 0; at < STREAMS * DIGEST_BITS; at += SLICES) begin
      if (shifts_q[at/SLICES%COPIES]) digests_q[at+:SLICES] <= shifted[at+:SLICES];
    end
  end
endmodule

`default_nettype wire
