`default_nettype none

// Model of ECP5's DP16KD as 1024 words of 16 bits, on one clock, with no resets or byte writes.
/* verilator lint_off UNUSEDSIGNAL */
module DP16KD #(
    parameter int DATA_WIDTH_A = 18, DATA_WIDTH_B = 18,
    parameter logic [47:0] REGMODE_A = "NOREG", REGMODE_B = "NOREG",
    parameter WRITEMODE_A = "NORMAL", WRITEMODE_B = "NORMAL",
    parameter logic [319:0]
        INITVAL_00 = '0, INITVAL_01 = '0, INITVAL_02 = '0, INITVAL_03 = '0, INITVAL_04 = '0,
        INITVAL_05 = '0, INITVAL_06 = '0, INITVAL_07 = '0, INITVAL_08 = '0, INITVAL_09 = '0,
        INITVAL_0A = '0, INITVAL_0B = '0, INITVAL_0C = '0, INITVAL_0D = '0, INITVAL_0E = '0,
        INITVAL_0F = '0, INITVAL_10 = '0, INITVAL_11 = '0, INITVAL_12 = '0, INITVAL_13 = '0,
        INITVAL_14 = '0, INITVAL_15 = '0, INITVAL_16 = '0, INITVAL_17 = '0, INITVAL_18 = '0,
        INITVAL_19 = '0, INITVAL_1A = '0, INITVAL_1B = '0, INITVAL_1C = '0, INITVAL_1D = '0,
        INITVAL_1E = '0, INITVAL_1F = '0, INITVAL_20 = '0, INITVAL_21 = '0, INITVAL_22 = '0,
        INITVAL_23 = '0, INITVAL_24 = '0, INITVAL_25 = '0, INITVAL_26 = '0, INITVAL_27 = '0,
        INITVAL_28 = '0, INITVAL_29 = '0, INITVAL_2A = '0, INITVAL_2B = '0, INITVAL_2C = '0,
        INITVAL_2D = '0, INITVAL_2E = '0, INITVAL_2F = '0, INITVAL_30 = '0, INITVAL_31 = '0,
        INITVAL_32 = '0, INITVAL_33 = '0, INITVAL_34 = '0, INITVAL_35 = '0, INITVAL_36 = '0,
        INITVAL_37 = '0, INITVAL_38 = '0, INITVAL_39 = '0, INITVAL_3A = '0, INITVAL_3B = '0,
        INITVAL_3C = '0, INITVAL_3D = '0, INITVAL_3E = '0, INITVAL_3F = '0
) (
    input  wire CLKA, CEA, OCEA, WEA, RSTA, CSA0, CSA1, CSA2,
    input  wire ADA0, ADA1, ADA2, ADA3, ADA4, ADA5, ADA6, ADA7, ADA8,
                ADA9, ADA10, ADA11, ADA12, ADA13,
    input  wire DIA0, DIA1, DIA2, DIA3, DIA4, DIA5, DIA6, DIA7, DIA8,
                DIA9, DIA10, DIA11, DIA12, DIA13, DIA14, DIA15, DIA16, DIA17,
    output wire DOA0, DOA1, DOA2, DOA3, DOA4, DOA5, DOA6, DOA7, DOA8,
                DOA9, DOA10, DOA11, DOA12, DOA13, DOA14, DOA15,
    input  wire CLKB, CEB, OCEB, WEB, RSTB, CSB0, CSB1, CSB2,
    input  wire ADB0, ADB1, ADB2, ADB3, ADB4, ADB5, ADB6, ADB7, ADB8,
                ADB9, ADB10, ADB11, ADB12, ADB13,
    input  wire DIB0, DIB1, DIB2, DIB3, DIB4, DIB5, DIB6, DIB7, DIB8,
                DIB9, DIB10, DIB11, DIB12, DIB13, DIB14, DIB15, DIB16, DIB17,
    output wire DOB0, DOB1, DOB2, DOB3, DOB4, DOB5, DOB6, DOB7, DOB8,
                DOB9, DOB10, DOB11, DOB12, DOB13, DOB14, DOB15
);
  if (DATA_WIDTH_A != 18 || DATA_WIDTH_B != 18
      || REGMODE_A != REGMODE_B || WRITEMODE_A != "NORMAL" || WRITEMODE_B != "NORMAL")
  begin : g_illegal
    this_configuration_is_not_modelled stop_elaboration ();
  end

  function automatic [255:0] words(input logic [319:0] row);
    for (int i = 0; i < 16; i++) words[16*i+:16] = row[20*i+:16];
  endfunction

  localparam logic [16383:0] CONTENT = {
    words(INITVAL_3F), words(INITVAL_3E), words(INITVAL_3D), words(INITVAL_3C),
    words(INITVAL_3B), words(INITVAL_3A), words(INITVAL_39), words(INITVAL_38),
    words(INITVAL_37), words(INITVAL_36), words(INITVAL_35), words(INITVAL_34),
    words(INITVAL_33), words(INITVAL_32), words(INITVAL_31), words(INITVAL_30),
    words(INITVAL_2F), words(INITVAL_2E), words(INITVAL_2D), words(INITVAL_2C),
    words(INITVAL_2B), words(INITVAL_2A), words(INITVAL_29), words(INITVAL_28),
    words(INITVAL_27), words(INITVAL_26), words(INITVAL_25), words(INITVAL_24),
    words(INITVAL_23), words(INITVAL_22), words(INITVAL_21), words(INITVAL_20),
    words(INITVAL_1F), words(INITVAL_1E), words(INITVAL_1D), words(INITVAL_1C),
    words(INITVAL_1B), words(INITVAL_1A), words(INITVAL_19), words(INITVAL_18),
    words(INITVAL_17), words(INITVAL_16), words(INITVAL_15), words(INITVAL_14),
    words(INITVAL_13), words(INITVAL_12), words(INITVAL_11), words(INITVAL_10),
    words(INITVAL_0F), words(INITVAL_0E), words(INITVAL_0D), words(INITVAL_0C),
    words(INITVAL_0B), words(INITVAL_0A), words(INITVAL_09), words(INITVAL_08),
    words(INITVAL_07), words(INITVAL_06), words(INITVAL_05), words(INITVAL_04),
    words(INITVAL_03), words(INITVAL_02), words(INITVAL_01), words(INITVAL_00)
  };

  behavioural_ram #(
      .OUTPUT_REGISTER(REGMODE_A == "OUTREG"),
      .CONTENT(CONTENT)
  ) ram (
      .clk(CLKA),
      .enable_a(CEA && OCEA && !(RSTA || CSA0 || CSA1 || CSA2)),
      .write_a(WEA && ADA0 && ADA1),
      .address_a({ADA13, ADA12, ADA11, ADA10, ADA9, ADA8, ADA7, ADA6, ADA5, ADA4}),
      .data_a({DIA15, DIA14, DIA13, DIA12, DIA11, DIA10, DIA9, DIA8,
                DIA7, DIA6, DIA5, DIA4, DIA3, DIA2, DIA1, DIA0}),
      .read_a({DOA15, DOA14, DOA13, DOA12, DOA11, DOA10, DOA9, DOA8,
                DOA7, DOA6, DOA5, DOA4, DOA3, DOA2, DOA1, DOA0}),
      .enable_b(CEB && OCEB && !(RSTB || CSB0 || CSB1 || CSB2)),
      .write_b(WEB && ADB0 && ADB1),
      .address_b({ADB13, ADB12, ADB11, ADB10, ADB9, ADB8, ADB7, ADB6, ADB5, ADB4}),
      .data_b({DIB15, DIB14, DIB13, DIB12, DIB11, DIB10, DIB9, DIB8,
                DIB7, DIB6, DIB5, DIB4, DIB3, DIB2, DIB1, DIB0}),
      .read_b({DOB15, DOB14, DOB13, DOB12, DOB11, DOB10, DOB9, DOB8,
                DOB7, DOB6, DOB5, DOB4, DOB3, DOB2, DOB1, DOB0})
  );
endmodule
/* verilator lint_on UNUSEDSIGNAL */

`default_nettype wire
