`default_nettype none

// Adds, subtracts or XORs in lanes, into the accumulator.
module ppe_alu (
    input  wire         clk,
    input  wire         advance,
    // A cycle before the operation:
    input  wire  [63:0] second,
    input  wire  [1:0]  lanes,  // of 16, 32 or 64 bits, for 0, 1 or 2
    input  wire         subtracts,
    input  wire         exclusive,
    // In its cycle:
    input  wire  [63:0] port_a,
    input  wire         from_accumulator,
    input  wire         computes,
    output logic [63:0] accumulator
);
  // Every operation is (first ^ flips) + addend, with one of the two zero. Clearing a register
  // takes no LUT, so this leaves one LUT a bit before the carry chain.
  logic [63:0] flips, addend;

  // One more bit of the chain lies below each quarter. Its operands pass the carry on (1 and 0)
  // or, at the start of a lane, set it (1 and 1) or clear it (0 and 0).
  wire [3:0] starts_lane = {lanes == 0, !lanes[1], lanes == 0, 1'b1};
  logic [3:0] may_carry, must_carry;

  function automatic [67:0] spread(input logic [63:0] word, input logic [3:0] gaps);
    spread = {word[63:48], gaps[3], word[47:32], gaps[2],
              word[31:16], gaps[1], word[15:0], gaps[0]};
  endfunction

  wire [63:0] first = from_accumulator ? accumulator : port_a;
  /* verilator lint_off UNUSEDSIGNAL */
  wire [67:0] sum = spread(addend, must_carry) + spread(first ^ flips, may_carry);
  /* verilator lint_on UNUSEDSIGNAL */
  wire [63:0] operand = subtracts ? ~second : second;

  always_ff @(posedge clk) begin
    if (advance) begin
      flips <= exclusive ? operand : '0;
      addend <= exclusive ? '0 : operand;
      may_carry <= ~starts_lane | {4{subtracts}};
      must_carry <= starts_lane & {4{subtracts}};
      if (computes) accumulator <= {sum[67:52], sum[50:35], sum[33:18], sum[16:1]};
    end
  end
endmodule

`default_nettype wire
