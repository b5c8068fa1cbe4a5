`default_nettype none

// The block RAM of Virtex-6 and the 7 series.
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
  RAMB18E1 #(
      .READ_WIDTH_A(18), .READ_WIDTH_B(18),
      .WRITE_WIDTH_A(18), .WRITE_WIDTH_B(18),
      .DOA_REG(OUTPUT_REGISTER ? 1 : 0), .DOB_REG(OUTPUT_REGISTER ? 1 : 0),
      .WRITE_MODE_A("NO_CHANGE"), .WRITE_MODE_B("NO_CHANGE"),
      `XILINX_RAM_CONTENT
  ) ram (
      .CLKARDCLK(clk), .ENARDEN(enable_a), .REGCEAREGCE(enable_a),
      .WEA({2{write_a}}), .RSTRAMARSTRAM(1'b0), .RSTREGARSTREG(1'b0),
      .ADDRARDADDR({address_a, 4'b0000}), .DIADI(data_a), .DIPADIP(2'b0),
      .DOADO(read_a),
      .CLKBWRCLK(clk), .ENBWREN(enable_b), .REGCEB(enable_b),
      .WEBWE({2'b00, {2{write_b}}}), .RSTRAMB(1'b0), .RSTREGB(1'b0),
      .ADDRBWRADDR({address_b, 4'b0000}), .DIBDI(data_b), .DIPBDIP(2'b0),
      .DOBDO(read_b)
  );
endmodule

`default_nettype wire
