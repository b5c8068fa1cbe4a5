// Checks itself, and knows nothing of lutsweep.
module gcd_tb #(
    parameter int WIDTH = 8
);
  logic clk = 0, rst = 1, in_valid = 0, out_ready = 1, in_ready, out_valid;
  logic [WIDTH-1:0] in_data, in_other, out_data;

  gcd #(.WIDTH(WIDTH)) dut (.*);

  always #5 clk = !clk;

  task automatic check(input int a, b, expected);
    @(negedge clk) {rst, in_valid, in_data, in_other} = {2'b01, WIDTH'(a), WIDTH'(b)};
    do @(negedge clk) in_valid = 0; while (!out_valid);
    if (out_data !== expected) $error("gcd(%0d, %0d) gave %0d", a, b, out_data);
  endtask

  initial begin
    @(posedge clk) check(0, 9, 9);
    check(12, 18, 6);
    check(35, 14, 7);
    check(89, 55, 1);
    check(0, 9, 9);
    @(negedge clk) $display("PASS");
    $finish;
  end
endmodule
