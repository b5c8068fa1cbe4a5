`default_nettype none

// BLAKE's iterated compression function, a block at a time. Word 0 of every vector is at the top.
module blake_compressor #(
    parameter int WORD = 32,
    parameter int ROUNDS = 14,
    parameter int G = 4,
    parameter bit RESCHEDULED = 0,
    parameter bit FOLDED = 0,
    parameter bit IN_RAM = 0
) (
    input  wire               clk,
    input  wire               rst,
    input  wire               block_valid,
    output wire               block_ready,
    input  wire [16*WORD-1:0] block,
    input  wire               writes,   // for IN_RAM, which takes the block a word at a time
    input  wire [WORD-1:0]    written,
    input  wire               block_first,
    input  wire               block_last,
    input  wire [4*WORD-1:0]  salt,
    input  wire [2*WORD-1:0]  counter,
    output wire               digest_valid,
    input  wire               digest_ready,
    output wire [8*WORD-1:0]  digest
);
  localparam int ROW = 4 * WORD;
  localparam int HALF_ROUNDS = G / 2;  // in one step
  localparam int STEPS = 4 * ROUNDS / HALF_ROUNDS;
  localparam int SLOTS = FOLDED ? STEPS : STEPS + 1;

  if (G != 4 && G != 8) begin : g_illegal_g
    G_must_be_4_or_8 stop_elaboration ();
  end
  if (RESCHEDULED && FOLDED) begin : g_illegal_folding
    RESCHEDULED_needs_a_cycle_to_add_the_first_terms stop_elaboration ();
  end

  logic [4*ROW-1:0] message_q, state_q;
  logic [2*ROW-1:0] chain_q;
  logic [ROW-1:0] salt_q;

  wire copies, fetches, updates, starts;
  wire [$clog2(SLOTS)-1:0] slot;
  compression_control #(
      .STEPS(STEPS),
      .FOLDED(FOLDED)
  ) control (.*);

  // One half of each term's RAM fills while the other is read.
  logic [4:0] write_address;
  logic bank;
  always_ff @(posedge clk) begin
    if (writes) write_address <= write_address + 1'b1;
    if (copies) bank <= !bank;
    if (rst) {write_address, bank} <= 6'b000001;
  end

  wire [ROW-1:0] first_terms;
  wire [(HALF_ROUNDS-1)*ROW-1:0] later_terms;
  wire [HALF_ROUNDS*ROW-1:0] terms;
  assign {first_terms, later_terms} = terms;

  for (genvar i = 0; i < 4 * HALF_ROUNDS; i++) begin : g_term
    localparam int HALF = i / 4;
    localparam bit STARTS_IN_SLOT_0 = FOLDED || (RESCHEDULED && HALF == 0);
    blake_term #(
        .WORD(WORD),
        .ROUNDS(ROUNDS),
        .SLOTS(SLOTS),
        .FIRST(STARTS_IN_SLOT_0 ? HALF : HALF - HALF_ROUNDS),
        .STRIDE(HALF_ROUNDS),
        .COLUMN(i % 4),
        .IN_RAM(IN_RAM)
    ) fetch (
        .*,
        .message(message_q),
        .term(terms[HALF_ROUNDS*ROW-1-WORD*i-:WORD])
    );
  end

  wire [2*ROW-1:0] iv;
  wire [2*ROW-1:0] constants = blake_pkg::PI_FRACTION[1023-:2*ROW];
  sha2_iv #(.WORD(WORD)) initial_value (.iv);

  wire [4*ROW-1:0] step_in, stepped;
  blake_step #(
      .WORD(WORD),
      .HALF_ROUNDS(HALF_ROUNDS)
  ) step (
      .state(step_in),
      .terms(later_terms),
      .next_state(stepped)
  );

  function automatic [2*ROW-1:0] finalised(
      input logic [4*ROW-1:0] v, input logic [2*ROW-1:0] h, input logic [ROW-1:0] s
  );
    finalised = h ^ {s, s} ^ v[2*ROW+:2*ROW] ^ v[0+:2*ROW];
  endfunction

  assign digest = finalised(FOLDED ? stepped : state_q, chain_q, salt_q);

  wire [2*ROW-1:0] chain = block_first ? iv : digest;
  wire [ROW-1:0] counter_row = {{2{counter[0+:WORD]}}, {2{counter[WORD+:WORD]}}};
  wire [4*ROW-1:0] arriving = starts ? {chain, {salt, counter_row} ^ constants} : stepped;

  // Rescheduling moves these adders from behind the state register to before it. There they work
  // on the next step's terms while this step's last addition is still under way.
  wire [ROW-1:0] a_with_terms;
  word_adders #(
      .WORD(WORD)
  ) add_first_terms (
      .left(RESCHEDULED ? arriving[3*ROW+:ROW] : state_q[3*ROW+:ROW]),
      .right(first_terms),
      .sums(a_with_terms)
  );
  assign step_in = RESCHEDULED ? state_q : {a_with_terms, state_q[3*ROW-1:0]};

  always_ff @(posedge clk) begin
    if (copies) message_q <= block;
    if (starts) {chain_q, salt_q} <= {chain, salt};
    if (updates) state_q <= RESCHEDULED ? {a_with_terms, arriving[3*ROW-1:0]} : arriving;
  end
endmodule

`default_nettype wire
