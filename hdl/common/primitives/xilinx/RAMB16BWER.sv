`default_nettype none

// Model of Xilinx's RAMB16BWER as 1024 words of 16 bits, on one clock, with no resets or parity.
/* verilator lint_off UNUSEDSIGNAL */
module RAMB16BWER #(
    parameter int DATA_WIDTH_A = 0, DATA_WIDTH_B = 0,
    parameter int DOA_REG = 0, DOB_REG = 0,
    parameter WRITE_MODE_A = "WRITE_FIRST", WRITE_MODE_B = "WRITE_FIRST",
    `XILINX_RAM_PARAMETERS
) (
    input  wire        CLKA, ENA, REGCEA, RSTA,
    input  wire [13:0] ADDRA,
    input  wire [3:0]  WEA,
    input  wire [31:0] DIA,
    input  wire [3:0]  DIPA,
    output wire [31:0] DOA,
    input  wire        CLKB, ENB, REGCEB, RSTB,
    input  wire [13:0] ADDRB,
    input  wire [3:0]  WEB,
    input  wire [31:0] DIB,
    input  wire [3:0]  DIPB,
    output wire [31:0] DOB
);
  if (DATA_WIDTH_A != 18 || DATA_WIDTH_B != 18
      || DOA_REG != DOB_REG || WRITE_MODE_A != "NO_CHANGE" || WRITE_MODE_B != "NO_CHANGE")
  begin : g_illegal
    this_configuration_is_not_modelled stop_elaboration ();
  end

  behavioural_ram #(
      .OUTPUT_REGISTER(DOA_REG != 0),
      .CONTENT(`XILINX_RAM_BITS)
  ) ram (
      .clk(CLKA),
      .enable_a(ENA && REGCEA && !RSTA),
      .write_a(&WEA[1:0]),
      .address_a(ADDRA[13:4]),
      .data_a(DIA[15:0]),
      .read_a(DOA[15:0]),
      .enable_b(ENB && REGCEB && !RSTB),
      .write_b(&WEB[1:0]),
      .address_b(ADDRB[13:4]),
      .data_b(DIB[15:0]),
      .read_b(DOB[15:0])
  );
  assign DOA[31:16] = '0;
  assign DOB[31:16] = '0;
endmodule
/* verilator lint_on UNUSEDSIGNAL */

`default_nettype wire
