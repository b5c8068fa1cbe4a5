`default_nettype none

// SHA-2 at a round a cycle, behind the word-serial interface's buffers.
module sha2_buffered #(
    parameter int WORD = 32,
    parameter int ROUNDS = 64
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [63:0] in_data,
    input  wire        in_last,
    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data
);
  wire block_valid, block_ready, block_first, block_last, digest_valid, digest_ready;
  wire [16*WORD-1:0] block;
  wire [8*WORD-1:0] digest;

  /* verilator lint_off PINCONNECTEMPTY */
  hash_interface #(
      .BLOCK_BITS(16 * WORD),
      .DIGEST_BITS(8 * WORD),
      .BIG_ENDIAN(1)
  ) ports (
      .*,
      .in_side(1'b0),
      .block_side()
  );

  wire copies, updates, starts;
  wire [6:0] slot;
  compression_control #(.STEPS(ROUNDS)) control (.*, .fetches());
  /* verilator lint_on PINCONNECTEMPTY */

  logic [16*WORD-1:0] window_q;
  logic [8*WORD-1:0] state_q, chain_q;
  logic [WORD-1:0] constant_q, term_q;

  wire [WORD-1:0] constant, next_word;
  wire [8*WORD-1:0] iv, next_state;
  wire [8*WORD-1:0] chain = block_first ? iv : digest;

  sha2_iv #(.WORD(WORD)) initial_value (.iv);
  sha2_constant #(.WORD(WORD)) constants (.round(slot[$clog2(ROUNDS)-1:0]), .value(constant));
  sha2_schedule #(.WORD(WORD)) schedule (.window(window_q), .next_word);
  sha2_round #(.WORD(WORD)) round (.state(state_q), .term(term_q), .next_state);
  word_adders #(.WORD(WORD), .WORDS(8)) feed_forward (.left(chain_q), .right(state_q), .sums(digest));

  // Slot r looks up the constant of round r, and slot r + 1 adds it to the schedule's word.
  always_ff @(posedge clk) begin
    if (copies) window_q <= block;
    else if (slot != '0) window_q <= {window_q[15*WORD-1:0], next_word};
    constant_q <= constant;
    term_q <= window_q[15*WORD+:WORD] + constant_q;
    if (starts) chain_q <= chain;
    if (updates) state_q <= starts ? chain : next_state;
  end
endmodule

`default_nettype wire
