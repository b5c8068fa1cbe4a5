`default_nettype none

// Control of a hash core that spends STEPS cycles on a block, with none between blocks.
//
// A block's last step is its boundary: the core adds the next block to that step's result, and
// stays in that step if it has to wait for a block or for room for the digest. An idle core is
// at a boundary too, where `restart` has left registers whose step gives the initial value.
module hash_sequencer #(
    parameter int STEPS = 24,
    parameter bit FINAL_PASS = 0,  // one more pass, with no block, comes before the digest
    localparam int STEP_BITS = $clog2(STEPS)
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 block_valid,
    output wire                 block_ready,
    input  wire                 block_last,
    output wire                 digest_valid,
    input  wire                 digest_ready,

    output wire                 restart,       // overrides advance
    output wire                 advance,       // this step's result is registered
    output wire                 boundary,
    output wire [STEP_BITS-1:0] next_step,     // 0 at a boundary
    output wire                 next_is_final  // that step belongs to the final pass
);
  logic [STEP_BITS-1:0] next_step_q;
  logic boundary_q, ended_q, final_q;

  wire owes_pass = FINAL_PASS && ended_q && !final_q;
  wire wraps = next_step_q == STEP_BITS'(STEPS - 1);

  assign block_ready = boundary_q && !ended_q;
  assign digest_valid = boundary_q && ended_q && !owes_pass;
  assign restart = rst || (digest_valid && digest_ready);
  assign advance = !boundary_q || owes_pass || (block_valid && block_ready);
  assign boundary = boundary_q;
  assign next_step = next_step_q;
  assign next_is_final = boundary_q ? owes_pass : final_q;

  always_ff @(posedge clk) begin
    if (advance) begin
      next_step_q <= wraps ? '0 : next_step_q + 1'b1;
      boundary_q <= wraps;
      final_q <= FINAL_PASS && next_is_final;
      if (block_ready) ended_q <= block_last;
    end
    if (restart) begin
      next_step_q <= '0;
      boundary_q <= 1'b1;
      ended_q <= 1'b0;
      final_q <= 1'b0;
    end
  end
endmodule

`default_nettype wire
