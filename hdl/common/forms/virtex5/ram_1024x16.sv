`default_nettype none

// The block RAM of Virtex-5.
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
  RAMB18 #(
      .READ_WIDTH_A(18), .READ_WIDTH_B(18),
      .WRITE_WIDTH_A(18), .WRITE_WIDTH_B(18),
      .DOA_REG(OUTPUT_REGISTER ? 1 : 0), .DOB_REG(OUTPUT_REGISTER ? 1 : 0),
      .WRITE_MODE_A("NO_CHANGE"), .WRITE_MODE_B("NO_CHANGE"),
      `XILINX_RAM_CONTENT
  ) ram (
      .CLKA(clk), .ENA(enable_a), .REGCEA(enable_a),
      .WEA({2{write_a}}), .SSRA(1'b0),
      .ADDRA({address_a, 4'b0000}), .DIA(data_a), .DIPA(2'b0),
      .DOA(read_a),
      .CLKB(clk), .ENB(enable_b), .REGCEB(enable_b),
      .WEB({2{write_b}}), .SSRB(1'b0),
      .ADDRB({address_b, 4'b0000}), .DIB(data_b), .DIPB(2'b0),
      .DOB(read_b)
  );
endmodule

`default_nettype wire
