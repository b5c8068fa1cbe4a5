// The truth table of each operand of a lut_row. An expression of these is its own truth table.
package lut_pin;
  /* verilator lint_off UNUSEDPARAM */
  localparam logic [31:0] A = 32'haaaaaaaa;
  localparam logic [31:0] B = 32'hcccccccc;
  localparam logic [31:0] C = 32'hf0f0f0f0;
  localparam logic [31:0] D = 32'hff00ff00;
  localparam logic [31:0] E = 32'hffff0000;
  /* verilator lint_on UNUSEDPARAM */
endpackage
