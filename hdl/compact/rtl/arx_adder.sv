`default_nettype none

// The add/XOR stage of the BLAKE and ChaCha ALU. Each lane keeps its last carry for with_carry.
module arx_adder #(
    parameter int WIDTH = 32,
    parameter bit TWO_LANES = 0,  // two 32-bit additions, unless `wide`
    parameter bit SPLIT = 0       // the upper half is added a cycle after the lower
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] a, b,
    input  wire             exclusive, with_carry,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire             wide,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [WIDTH-1:0] result
);
  localparam int HALF = WIDTH / 2;

  wire carry;
  logic carry_q = 1'b0;
  always_ff @(posedge clk) carry_q <= carry;

  if (!TWO_LANES && !SPLIT) begin : g_whole
    add_xor #(
        .WIDTH(WIDTH)
    ) operator (
        .*, .x(a), .y(b), .carry_in(with_carry && carry_q), .carry_out(carry)
    );
  end else begin : g_halves
    wire [HALF-1:0] a_low = a[0+:HALF], b_low = b[0+:HALF];
    wire [HALF-1:0] sum_low;
    wire low_carry;
    logic low_carry_q = 1'b0;

    add_xor #(
        .WIDTH(HALF)
    ) low (
        .a(a_low), .b(b_low), .x(a_low), .y(b_low), .exclusive, .result(sum_low),
        .carry_in(with_carry && (TWO_LANES ? low_carry_q : carry_q)), .carry_out(low_carry)
    );

    // What crosses from the lower half's cycle into the upper half's.
    wire [3*HALF+2:0] crossing = {
      a[HALF+:HALF], b[HALF+:HALF], sum_low, low_carry, exclusive, with_carry
    };
    logic [3*HALF+2:0] crossing_q = '0;
    wire [HALF-1:0] a_high, b_high;
    wire from_low, exclusive_high, with_carry_high;

    always_ff @(posedge clk) {crossing_q, low_carry_q} <= {crossing, low_carry};
    assign {a_high, b_high, result[0+:HALF], from_low, exclusive_high, with_carry_high} =
        SPLIT ? crossing_q : crossing;

    add_xor #(
        .WIDTH(HALF)
    ) high (
        .a(a_high), .b(b_high), .x(a_high), .y(b_high),
        .exclusive(exclusive_high), .result(result[HALF+:HALF]),
        .carry_in(TWO_LANES && !wide ? with_carry_high && carry_q : from_low), .carry_out(carry)
    );
  end
endmodule

`default_nettype wire
