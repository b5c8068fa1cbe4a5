`default_nettype none

// Grøstl, with a round of P and a round of Q side by side in every cycle.
// Byte k of a state starts at bit 8k, and sits in row k mod 8 of column k div 8.
module groestl #(
    parameter int DIGEST_BITS = 256,
    localparam int WORD_BITS = DIGEST_BITS / 4  // eight words a block keep up with the rounds
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 in_valid,
    output wire                 in_ready,
    input  wire [WORD_BITS-1:0] in_data,
    input  wire                 in_last,
    output wire                 out_valid,
    input  wire                 out_ready,
    output wire [WORD_BITS-1:0] out_data
);
  localparam int BITS = 2 * DIGEST_BITS;
  localparam int COLUMNS = BITS / 64;
  localparam bit LONG = COLUMNS == 16;
  localparam logic [BITS-1:0] IV = {8'(DIGEST_BITS), 8'(DIGEST_BITS >> 8), (BITS - 16)'(0)};
  // The S-box takes this byte to zero, so a permutation that holds it adds nothing to the chain.
  localparam logic [BITS-1:0] SILENT = {(BITS / 8) {8'h52}};

  if (DIGEST_BITS != 256 && DIGEST_BITS != 512) begin : g_illegal
    DIGEST_BITS_must_be_256_or_512 stop_elaboration ();
  end

  function automatic [BITS-1:0] round_constant(input logic [3:0] round, input int row);
    for (int j = 0; j < COLUMNS; j++) round_constant[64*j+:64] = 64'({4'(j), round}) << (8 * row);
  endfunction

  wire block_valid, block_ready, block_last, digest_valid, digest_ready;
  wire restart, advance, boundary, next_is_final;
  wire unused_first, unused_side;
  wire [3:0] next_step;
  wire [BITS-1:0] block, p_out, q_out;
  logic [BITS-1:0] chain_d, chain_q, p_start, p_q, q_q;

  hash_interface #(
      .WORD_BITS(WORD_BITS),
      .BLOCK_BITS(BITS),
      .DIGEST_BITS(DIGEST_BITS)
  ) host (
      .*,
      .in_side(1'b0),
      .block_first(unused_first),
      .block_side(unused_side),
      .digest(chain_d[BITS-1-:DIGEST_BITS])
  );

  hash_sequencer #(
      .STEPS(LONG ? 14 : 10),
      .FINAL_PASS(1)
  ) sequencer (
      .*
  );

  groestl_round #(
      .COLUMNS(COLUMNS),
      .SHIFTS(LONG ? 32'h0123456b : 32'h01234567)
  ) p_round (
      .state(p_q),
      .next_state(p_out)
  );

  groestl_round #(
      .COLUMNS(COLUMNS),
      .SHIFTS(LONG ? 32'h135b0246 : 32'h13570246)
  ) q_round (
      .state(q_q),
      .next_state(q_out)
  );

  always_comb begin
    chain_d = chain_q ^ p_out ^ q_out;
    p_start = block_ready ? chain_d ^ block : chain_d;
  end

  // Each round's constant is added ahead of the register, where it shares the multiplexer's LUT.
  // The output transform is a compression with no block and with Q silent.
  always_ff @(posedge clk) begin
    if (advance) begin
      p_q <= (boundary ? p_start : p_out) ^ round_constant(next_step, 0);
      q_q <= ~(boundary ? block : q_out) ^ round_constant(next_step, 7);
      if (boundary) chain_q <= chain_d;
    end
    if (restart || next_is_final) q_q <= SILENT;
    if (restart) begin
      p_q <= SILENT;
      chain_q <= IV;
    end
  end
endmodule

`default_nettype wire
