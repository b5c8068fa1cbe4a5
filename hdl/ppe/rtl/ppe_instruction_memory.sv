`default_nettype none

// A ring of 64 instructions, refilled behind the fetch pointer while the program runs.
// While it is empty it gives zeros, which is the instruction that does nothing.
module ppe_instruction_memory #(
    parameter int WIDTH = 35
) (
    input  wire              clk,
    input  wire              rst,
    output logic             has_room,
    input  wire              refill,
    input  wire  [WIDTH-1:0] refilled,
    output logic [WIDTH-1:0] instruction,
    input  wire              next
);
  (* ram_style = "distributed" *) logic [WIDTH-1:0] ring[64];
  // The top bit counts laps, which tells a full ring from an empty one.
  logic [6:0] refill_at, fetch_at;

  wire empty = refill_at == fetch_at;
  wire [6:0] stored = refill_at - fetch_at;

  always_ff @(posedge clk) begin
    // A free entry may hold anything, so the write need not wait for the handshake.
    if (has_room) ring[refill_at[5:0]] <= refilled;

    // A cycle late, which keeps the count out of the handshake, so it allows for one more refill.
    has_room <= rst || !(stored[6] || &stored[5:0]);

    if (rst || (next && empty)) instruction <= '0;
    else if (next) instruction <= ring[fetch_at[5:0]];

    if (rst) begin
      {refill_at, fetch_at} <= '0;
    end else begin
      if (refill) refill_at <= refill_at + 1'b1;
      if (next && !empty) fetch_at <= fetch_at + 1'b1;
    end
  end
endmodule

`default_nettype wire
