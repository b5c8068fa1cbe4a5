`default_nettype none

// Model of Xilinx's RAMB18E1 as 1024 words of 16 bits, on one clock, with no resets or parity.
/* verilator lint_off UNUSEDSIGNAL */
module RAMB18E1 #(
    parameter int READ_WIDTH_A = 0, READ_WIDTH_B = 0, WRITE_WIDTH_A = 0, WRITE_WIDTH_B = 0,
    parameter int DOA_REG = 0, DOB_REG = 0,
    parameter WRITE_MODE_A = "WRITE_FIRST", WRITE_MODE_B = "WRITE_FIRST",
    `XILINX_RAM_PARAMETERS
) (
    input  wire        CLKARDCLK, ENARDEN, REGCEAREGCE, RSTRAMARSTRAM, RSTREGARSTREG,
    input  wire [13:0] ADDRARDADDR,
    input  wire [1:0]  WEA,
    input  wire [15:0] DIADI,
    input  wire [1:0]  DIPADIP,
    output wire [15:0] DOADO,
    input  wire        CLKBWRCLK, ENBWREN, REGCEB, RSTRAMB, RSTREGB,
    input  wire [13:0] ADDRBWRADDR,
    input  wire [3:0]  WEBWE,
    input  wire [15:0] DIBDI,
    input  wire [1:0]  DIPBDIP,
    output wire [15:0] DOBDO
);
  if (READ_WIDTH_A != 18 || READ_WIDTH_B != 18 || WRITE_WIDTH_A != 18 || WRITE_WIDTH_B != 18
      || DOA_REG != DOB_REG || WRITE_MODE_A != "NO_CHANGE" || WRITE_MODE_B != "NO_CHANGE")
  begin : g_illegal
    this_configuration_is_not_modelled stop_elaboration ();
  end

  behavioural_ram #(
      .OUTPUT_REGISTER(DOA_REG != 0),
      .CONTENT(`XILINX_RAM_BITS)
  ) ram (
      .clk(CLKARDCLK),
      .enable_a(ENARDEN && REGCEAREGCE && !RSTRAMARSTRAM && !RSTREGARSTREG),
      .write_a(&WEA[1:0]),
      .address_a(ADDRARDADDR[13:4]),
      .data_a(DIADI),
      .read_a(DOADO),
      .enable_b(ENBWREN && REGCEB && !RSTRAMB && !RSTREGB),
      .write_b(&WEBWE[1:0]),
      .address_b(ADDRBWRADDR[13:4]),
      .data_b(DIBDI),
      .read_b(DOBDO)
  );
endmodule
/* verilator lint_on UNUSEDSIGNAL */

`default_nettype wire
