`default_nettype none

// Rotates each lane left, with one register on the way. A shift is a rotation that drops the bits
// that wrapped around, or those that did not.
//
// As in the paper, four 16-bit rotators do the work. Every bit is then in its right place within
// a quarter of the word, and it remains to pick the quarter that it comes from.
module ppe_rotator (
    input  wire        clk,
    input  wire        advance,
    input  wire [63:0] word,
    input  wire [1:0]  lanes,   // of 16, 32 or 64 bits, for 0, 1 or 2
    input  wire [5:0]  amount,  // less than a lane's bits
    input  wire        drops_wrapped,
    input  wire        drops_unwrapped,
    output wire [63:0] turned
);
  function automatic [15:0] rotated(input logic [15:0] quarter, input logic [3:0] by);
    logic [15:0] x;
    x = by[0] ? {quarter[14:0], quarter[15]} : quarter;
    x = by[1] ? {x[13:0], x[15:14]} : x;
    x = by[2] ? {x[11:0], x[15:12]} : x;
    rotated = by[3] ? {x[7:0], x[15:8]} : x;
  endfunction

  // The bits that wrapped within their quarter move on by one quarter more than the others.
  wire [15:0] low = ~(16'hffff << amount[3:0]);
  wire [1:0] last_quarter = {lanes[1], |lanes};
  wire [1:0] high_moves = amount[5:4];
  wire [1:0] low_moves = {^high_moves, !high_moves[0]} & last_quarter;
  wire [15:0] moves_1 = (low & {16{low_moves[0]}}) | (~low & {16{high_moves[0]}});
  wire [15:0] moves_2 = (low & {16{low_moves[1]}}) | (~low & {16{high_moves[1]}});

  logic [63:0] quarters;
  logic [15:0] low_q, from_neighbour;
  logic [31:0] from_other_half;
  logic [3:0] keeps_low, keeps_high;

  always_ff @(posedge clk) begin
    if (advance) begin
      low_q <= low;
      from_neighbour <= moves_1;
      // In a lane of 64 bits, the quarter below an even one is in the other half.
      from_other_half <= {moves_2, moves_2 ^ (moves_1 & {16{lanes[1]}})};
      for (int q = 0; q < 4; q++) begin
        quarters[16*q+:16] <= rotated(word[16*q+:16], amount[3:0]);
        keeps_low[q] <= !((2'(q) & last_quarter) <= high_moves ? drops_wrapped : drops_unwrapped);
        keeps_high[q] <= !((2'(q) & last_quarter) < high_moves ? drops_wrapped : drops_unwrapped);
      end
    end
  end

  logic [63:0] paired, moved, kept;
  always_comb begin
    paired = (quarters & ~{4{from_neighbour}}) |
        ({quarters[47:32], quarters[63:48], quarters[15:0], quarters[31:16]} & {4{from_neighbour}});
    moved = (paired & ~{2{from_other_half}}) |
        ({paired[31:0], paired[63:32]} & {2{from_other_half}});
    for (int q = 0; q < 4; q++) begin
      kept[16*q+:16] = (low_q & {16{keeps_low[q]}}) | (~low_q & {16{keeps_high[q]}});
    end
  end

  assign turned = moved & kept;
endmodule

`default_nettype wire
