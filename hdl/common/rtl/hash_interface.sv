`default_nettype none

// The word-serial ports of a hash core (docs/cores/hash-interface.md). It gathers the next block
// while the core works on this one, and sends a digest while the core starts the next message.
//
// Both buffers only ever load, so they cost flip-flops and no LUTs. Every handshake output comes
// straight from a register, which keeps the host off the core's wide enables.
module hash_interface #(
    parameter int WORD_BITS = 64,
    parameter int BLOCK_BITS = 512,
    parameter int DIGEST_BITS = 256,
    parameter int SIDE_BITS = 1,   // what travels beside a block: a salt, a counter
    parameter bit BIG_ENDIAN = 0   // byte 0 of block and digest is at the top, not at bit 0
) (
    input  wire                   clk,
    input  wire                   rst,
    input  wire                   in_valid,
    output wire                   in_ready,
    input  wire [WORD_BITS-1:0]   in_data,
    input  wire                   in_last,
    input  wire [SIDE_BITS-1:0]   in_side,
    output wire                   out_valid,
    input  wire                   out_ready,
    output wire [WORD_BITS-1:0]   out_data,

    output wire                   block_valid,
    input  wire                   block_ready,
    output wire [BLOCK_BITS-1:0]  block,
    output wire                   block_first,
    output wire                   block_last,
    output wire [SIDE_BITS-1:0]   block_side,
    input  wire                   digest_valid,
    output wire                   digest_ready,
    input  wire [DIGEST_BITS-1:0] digest
);
  localparam int BLOCK_WORDS = BLOCK_BITS / WORD_BITS;
  localparam int DIGEST_WORDS = DIGEST_BITS / WORD_BITS;
  localparam int IN_COUNT_BITS = $clog2(BLOCK_WORDS);
  localparam int OUT_COUNT_BITS = $clog2(DIGEST_WORDS);

  if (BLOCK_WORDS < 2 || BLOCK_BITS % WORD_BITS != 0) begin : g_illegal_block
    BLOCK_BITS_must_be_two_or_more_whole_words stop_elaboration ();
  end
  if (DIGEST_WORDS < 2 || DIGEST_BITS != WORD_BITS << OUT_COUNT_BITS) begin : g_illegal_digest
    DIGEST_BITS_must_be_2_4_8_or_16_words stop_elaboration ();
  end

  function automatic [WORD_BITS-1:0] in_byte_order(input logic [WORD_BITS-1:0] word);
    for (int k = 0; k < WORD_BITS; k += 8) begin
      in_byte_order[k+:8] = word[(BIG_ENDIAN ? WORD_BITS-8-k : k)+:8];
    end
  endfunction

  logic [BLOCK_BITS-1:0] block_q;
  logic [SIDE_BITS-1:0] side_q;
  logic [IN_COUNT_BITS-1:0] words_in_q;
  logic full_q, first_q, last_q;

  wire [WORD_BITS-1:0] word_in = in_byte_order(in_data);
  wire fills = words_in_q == IN_COUNT_BITS'(BLOCK_WORDS - 1);

  assign in_ready = !full_q;
  assign block_valid = full_q;
  assign block = block_q;
  assign block_first = first_q;
  assign block_last = last_q;
  assign block_side = side_q;

  always_ff @(posedge clk) begin
    if (in_valid && in_ready) begin
      block_q <= BIG_ENDIAN ? {block_q[BLOCK_BITS-WORD_BITS-1:0], word_in}
                            : {word_in, block_q[BLOCK_BITS-1:WORD_BITS]};
      side_q <= in_side;
      last_q <= in_last;
      words_in_q <= fills ? '0 : words_in_q + 1'b1;
      full_q <= fills;
    end
    if (block_valid && block_ready) begin
      full_q <= 1'b0;
      first_q <= last_q;
    end
    if (rst) begin
      words_in_q <= '0;
      full_q <= 1'b0;
      first_q <= 1'b1;
    end
  end

  logic [DIGEST_BITS-1:0] digest_q;
  logic [OUT_COUNT_BITS-1:0] words_out_q;
  logic sending_q;

  wire [OUT_COUNT_BITS-1:0] position = BIG_ENDIAN ? ~words_out_q : words_out_q;

  assign digest_ready = !sending_q;
  assign out_valid = sending_q;
  assign out_data = in_byte_order(digest_q[position*WORD_BITS+:WORD_BITS]);

  always_ff @(posedge clk) begin
    if (digest_valid && digest_ready) begin
      digest_q <= digest;
      sending_q <= 1'b1;
    end
    if (out_valid && out_ready) begin
      words_out_q <= words_out_q + 1'b1;
      sending_q <= !(&words_out_q);
    end
    if (rst) begin
      words_out_q <= '0;
      sending_q <= 1'b0;
    end
  end
endmodule

`default_nettype wire
