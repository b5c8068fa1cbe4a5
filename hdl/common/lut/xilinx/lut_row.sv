`default_nettype none

// lut_row for Xilinx's six-input LUTs: one LUT a bit, whether it gives one function or two.
module lut_row #(
    parameter int WIDTH = 1,
    parameter int INPUTS = 5,
    parameter int OUTPUTS = 1,
    parameter logic [32*OUTPUTS-1:0] TABLES = '0
) (
    input  wire  [INPUTS*WIDTH-1:0]  operands,
    output logic [OUTPUTS*WIDTH-1:0] results
);
  wire [WIDTH-1:0] a, b, c, d, e;
  wire [OUTPUTS*WIDTH-1:0] outputs;

  assign {e, d, c, b, a} = (5 * WIDTH)'(operands);

  for (genvar i = 0; i < WIDTH; i++) begin : g_bit
    if (OUTPUTS == 1) begin : g_single
      LUT5 #(
          .INIT(TABLES)
      ) lut (
          .I0(a[i]), .I1(b[i]), .I2(c[i]), .I3(d[i]), .I4(e[i]),
          .O(outputs[i])
      );
    end else begin : g_pair
      // With I5 high, O6 reads the upper table while O5 reads the lower.
      LUT6_2 #(
          .INIT(TABLES)
      ) lut (
          .I0(a[i]), .I1(b[i]), .I2(c[i]), .I3(d[i]), .I4(e[i]), .I5(1'b1),
          .O5(outputs[i]), .O6(outputs[WIDTH+i])
      );
    end
  end

  // A process, so that a simulator passes the word on once, and not once for each bit.
  always_comb results = outputs;
endmodule

`default_nettype wire
