`default_nettype none

// The shared operator in one LUT6_2 a bit: O6 propagates, and O5 generates except in an XOR.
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
  // The truth table of each input, from which those of the outputs follow by the same logic.
  localparam logic [31:0] A = {16{2'b10}}, B = {8{4'hc}}, X = {4{8'hf0}}, Y = {2{16'hff00}};
  localparam logic [31:0] EXCLUSIVE = 32'hffff0000;
  localparam logic [31:0] PROPAGATES =
      SAME_OPERANDS ? A ^ B : (EXCLUSIVE & (X ^ Y)) | (~EXCLUSIVE & (A ^ B));

  for (genvar group = 0; group < WIDTH / 4; group++) begin : g_group
    wire [3:0] propagates, generates;
    wire entering;
    /* verilator lint_off UNUSEDSIGNAL */
    wire [3:0] carries;
    /* verilator lint_on UNUSEDSIGNAL */

    for (genvar i = 4 * group; i < 4 * group + 4; i++) begin : g_bit
      LUT6_2 #(
          .INIT({PROPAGATES, A & ~EXCLUSIVE})
      ) lut (
          .I0(a[i]), .I1(b[i]), .I2(!SAME_OPERANDS && x[i]), .I3(!SAME_OPERANDS && y[i]),
          .I4(exclusive), .I5(1'b1), .O6(propagates[i%4]), .O5(generates[i%4])
      );
    end

    if (group == 0) begin : g_first
      assign entering = 1'b0;
    end else begin : g_later
      assign entering = g_group[group-1].carries[3];
    end

    CARRY4 chain (
        .CI(entering), .CYINIT(group == 0 && carry_in), .S(propagates), .DI(generates),
        .O(result[4*group+:4]), .CO(carries)
    );
  end

  assign carry_out = g_group[WIDTH/4-1].carries[3];
endmodule

`default_nettype wire
