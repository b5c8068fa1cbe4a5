`default_nettype none

// Control of a compression function that fetches each step's message terms a cycle before the step,
// which keeps the message off its critical path. It serves the core's side of hash_interface.
//
// A block takes SLOTS cycles. The state is finalised and set up for the next block in a cycle of its
// own, for which slot 0 fetches, or with FOLDED at the end of the last step. Either way the state
// then waits, with its result on show, until the next block starts.
module compression_control #(
    parameter int STEPS = 20,
    parameter bit FOLDED = 0,  // one cycle fewer, on a longer path
    localparam int SLOTS = FOLDED ? STEPS : STEPS + 1,
    localparam int SLOT_BITS = $clog2(SLOTS)
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 block_valid,
    output wire                 block_ready,
    input  wire                 block_last,
    output wire                 digest_valid,
    input  wire                 digest_ready,  // once high, stays high until a digest is given

    output wire                 copies,   // copy the message, ahead of the block's transfer
    output wire                 fetches,  // register the terms of this slot
    output wire [SLOT_BITS-1:0] slot,
    output wire                 updates,  // write the state:
    output wire                 starts    // with a new block's first value, not with a step's result
);
  logic [SLOT_BITS-1:0] slot_q;
  logic fetching_q, copied_q, owes_digest_q, digest_valid_q;

  wire last_slot = slot_q == SLOT_BITS'(SLOTS - 1);
  wire finishes;

  // A block that has been copied cannot be held up, so the digest before it needs room already.
  assign copies = block_valid && (!fetching_q || last_slot) && (digest_ready || !owes_digest_q);
  assign fetches = fetching_q;
  assign slot = slot_q;
  assign block_ready = starts;
  assign digest_valid = digest_valid_q;

  if (FOLDED) begin : g_folded
    assign {updates, starts, finishes} = {fetching_q, copied_q, last_slot};
  end else begin : g_own_cycle
    logic [2:0] delayed_q;
    always_ff @(posedge clk) delayed_q <= rst ? '0 : {fetching_q, copied_q, last_slot};
    assign {updates, starts, finishes} = delayed_q;
  end

  always_ff @(posedge clk) begin
    copied_q <= copies;
    fetching_q <= copies || (fetching_q && !last_slot);
    slot_q <= fetching_q && !last_slot ? slot_q + 1'b1 : '0;
    if (digest_valid && digest_ready) {owes_digest_q, digest_valid_q} <= '0;
    if (starts) owes_digest_q <= block_last;
    if (finishes) digest_valid_q <= owes_digest_q;
    if (rst) {slot_q, fetching_q, copied_q, owes_digest_q, digest_valid_q} <= '0;
  end
endmodule

`default_nettype wire
