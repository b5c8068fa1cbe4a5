`default_nettype none

// word_select with two bits to a LUT6_2, a pairing that Yosys does not find by itself.
module word_select #(
    parameter int WIDTH = 32,
    parameter bit EXCLUSIVE = 0
) (
    input  wire [WIDTH-1:0] a, b,
    input  wire             use_b,
    output wire [WIDTH-1:0] result
);
  // Of one bit, given the truth tables of its two inputs over I0 to I3. I4 is use_b.
  function automatic [31:0] truth_table(input logic [15:0] a_bit, input logic [15:0] b_bit);
    truth_table = {EXCLUSIVE ? a_bit ^ b_bit : b_bit, a_bit};
  endfunction

  localparam logic [63:0] INIT = {truth_table(16'hf0f0, 16'hff00), truth_table(16'haaaa, 16'hcccc)};

  for (genvar i = 0; i < WIDTH; i += 2) begin : g_pair
    LUT6_2 #(
        .INIT(INIT)
    ) lut (
        .I0(a[i]), .I1(b[i]), .I2(a[i+1]), .I3(b[i+1]), .I4(use_b), .I5(1'b1),
        .O5(result[i]), .O6(result[i+1])
    );
  end
endmodule

`default_nettype wire
