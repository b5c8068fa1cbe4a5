`default_nettype none

// The sponge at one round a cycle, behind the word-serial interface's buffers.
module keccak_buffered #(
    parameter int DIGEST_BITS = 256,
    parameter bit MAPPED = 0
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
  localparam int RATE = 1600 - 2 * DIGEST_BITS;

  wire block_valid, block_ready, block_last, digest_valid, digest_ready, restart, advance;
  wire unused_first, unused_side, unused_boundary, unused_final;
  wire [RATE-1:0] block;
  wire [4:0] next_step;
  wire [6:0] constant_d;
  wire [1599:0] state_d;
  logic [6:0] constant_q;
  logic [1599:0] state_q;

  hash_interface #(
      .BLOCK_BITS(RATE),
      .DIGEST_BITS(DIGEST_BITS)
  ) host (
      .*,
      .in_side(1'b0),
      .block_first(unused_first),
      .block_side(unused_side),
      .digest(state_d[DIGEST_BITS-1:0])
  );

  hash_sequencer #(
      .STEPS(24)
  ) sequencer (
      .*,
      .boundary(unused_boundary),
      .next_is_final(unused_final)
  );

  keccak_round_constant constants (
      .index(next_step),
      .round_constant(constant_d)
  );

  if (MAPPED) begin : g_mapped
    keccak_mapped_round #(
        .RATE(RATE)
    ) round (
        .state(state_q),
        .round_constant(constant_q),
        .absorb(block_ready),
        .block,
        .next_state(state_d)
    );
  end else begin : g_inferred
    wire [1599:0] permuted;
    keccak_round #(
        .LANE(64)
    ) round (
        .state(state_q),
        .round_constant(constant_q),
        .next_state(permuted)
    );
    assign state_d = permuted ^ 1600'(block_ready ? block : RATE'(0));
  end

  // A round with no constant leaves a zero state zero, so the first block needs no multiplexer.
  always_ff @(posedge clk) begin
    if (restart) {state_q, constant_q} <= '0;
    else if (advance) {state_q, constant_q} <= {state_d, constant_d};
  end
endmodule

`default_nettype wire
