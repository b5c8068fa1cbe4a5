`default_nettype none

// The block RAM of Spartan-6.
module ram_1024x16 #(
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
  /* verilator lint_off UNUSEDSIGNAL */
  wire [31:0] wide_a, wide_b;
  /* verilator lint_on UNUSEDSIGNAL */
  assign read_a = wide_a[15:0];
  assign read_b = wide_b[15:0];

  RAMB16BWER #(
      .DATA_WIDTH_A(18), .DATA_WIDTH_B(18),
      .DOA_REG(OUTPUT_REGISTER ? 1 : 0), .DOB_REG(OUTPUT_REGISTER ? 1 : 0),
      .WRITE_MODE_A("NO_CHANGE"), .WRITE_MODE_B("NO_CHANGE"),
      `XILINX_RAM_CONTENT
  ) ram (
      .CLKA(clk), .ENA(enable_a), .REGCEA(enable_a),
      .WEA({4{write_a}}), .RSTA(1'b0),
      .ADDRA({address_a, 4'b0000}), .DIA(32'(data_a)), .DIPA(4'b0),
      .DOA(wide_a),
      .CLKB(clk), .ENB(enable_b), .REGCEB(enable_b),
      .WEB({4{write_b}}), .RSTB(1'b0),
      .ADDRB({address_b, 4'b0000}), .DIB(32'(data_b)), .DIPB(4'b0),
      .DOB(wide_b)
  );
endmodule

`default_nettype wire
