`default_nettype none

// The shared operator in one half of a CCU2C a bit, and one more LUT if the XOR has operands of
// its own. The carry generated is the table's value at C = D = 0: a, except in an XOR.
module add_xor #(
    parameter int WIDTH = 32,
    parameter bit SAME_OPERANDS = 1  // x and y are a and b
) (
    input  wire [WIDTH-1:0] a, b, x, y,
    input  wire             exclusive,
    input  wire             carry_in,
    output wire [WIDTH-1:0] result,
    output wire             carry_out
);
  // The truth table of each input, from which the cell's follows by the same logic.
  localparam logic [15:0] A = 16'haaaa, EXCLUSIVE = 16'hcccc, B = 16'hf0f0, D = 16'hff00;
  localparam logic [15:0] SUM = ~EXCLUSIVE & (A ^ B);
  localparam logic [15:0] TABLE = SUM | (EXCLUSIVE & D & (SAME_OPERANDS ? A ^ B : 16'hffff));

  wire [WIDTH-1:0] d = SAME_OPERANDS ? '1 : x ^ y;

  for (genvar i = 0; i < WIDTH; i += 2) begin : g_pair
    wire entering, leaving;
    if (i == 0) begin : g_first
      assign entering = carry_in;
    end else begin : g_later
      assign entering = g_pair[i-2].leaving;
    end

    CCU2C #(
        .INIT0(TABLE), .INIT1(TABLE), .INJECT1_0("NO"), .INJECT1_1("NO")
    ) chain (
        .CIN(entering), .COUT(leaving),
        .A0(a[i]), .B0(exclusive), .C0(b[i]), .D0(d[i]), .S0(result[i]),
        .A1(a[i+1]), .B1(exclusive), .C1(b[i+1]), .D1(d[i+1]), .S1(result[i+1])
    );
  end

  assign carry_out = g_pair[WIDTH-2].leaving;
endmodule

`default_nettype wire
