`default_nettype none

package blake_serial_pkg;
  // What the memories are made of.
  localparam int FLIP_FLOPS = 0, LATCHES = 1, RAM = 2;

  // What the accumulator takes next. The four rotations are numbered as in blake_pkg.
  /* verilator lint_off UNUSEDPARAM */
  localparam logic [2:0] ROTATED = 0, SUM = 4, XOR = 5, INITIAL_VALUE = 6;
  /* verilator lint_on UNUSEDPARAM */
endpackage

`default_nettype wire
