`default_nettype none

// What ram_1024x16 does in every form. The models of the RAM primitives are built on it too.
module behavioural_ram #(
    parameter bit OUTPUT_REGISTER = 0,
    parameter logic [16383:0] CONTENT = 0
) (
    input  wire        clk,
    input  wire        enable_a, enable_b,
    input  wire        write_a, write_b,
    input  wire [9:0]  address_a, address_b,
    input  wire [15:0] data_a, data_b,
    output wire [15:0] read_a, read_b
);
  (* no_rw_check, ram_style = "block" *) logic [15:0] words[1024];
  logic [15:0] read_a_q = '0, read_b_q = '0, later_a_q = '0, later_b_q = '0;

  initial for (int i = 0; i < 1024; i++) words[i] = CONTENT[16*i+:16];

  always @(posedge clk) begin
    if (enable_a) begin
      if (write_a) words[address_a] <= data_a;
      else read_a_q <= words[address_a];
      later_a_q <= read_a_q;
    end
  end

  always @(posedge clk) begin
    if (enable_b) begin
      if (write_b) words[address_b] <= data_b;
      else read_b_q <= words[address_b];
      later_b_q <= read_b_q;
    end
  end

  assign read_a = OUTPUT_REGISTER ? later_a_q : read_a_q;
  assign read_b = OUTPUT_REGISTER ? later_b_q : read_b_q;

`ifndef SYNTHESIS
  // What real RAMs do then is undefined, and differs by family.
  wire collision = enable_a && enable_b && (write_a || write_b) && address_a == address_b;
  always @(posedge clk) if (collision) $fatal(1, "The RAM's ports collide at %0d.", address_a);
`endif
endmodule

`default_nettype wire
