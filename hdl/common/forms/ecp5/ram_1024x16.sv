`default_nettype none

// The block RAM of ECP5. At this width, the two lowest address pins enable the two bytes.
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
  // Sixteen words to a parameter, each in a field of 20 bits.
  function automatic [319:0] row(input logic [255:0] words);
    for (int i = 0; i < 16; i++) row[20*i+:20] = 20'(words[16*i+:16]);
  endfunction

  localparam REGMODE = OUTPUT_REGISTER ? "OUTREG" : "NOREG";

  DP16KD #(
      .DATA_WIDTH_A(18), .DATA_WIDTH_B(18),
      .REGMODE_A(REGMODE), .REGMODE_B(REGMODE),
      .WRITEMODE_A("NORMAL"), .WRITEMODE_B("NORMAL"),
      .INITVAL_00(row(CONTENT['h0000+:256])), .INITVAL_01(row(CONTENT['h0100+:256])),
      .INITVAL_02(row(CONTENT['h0200+:256])), .INITVAL_03(row(CONTENT['h0300+:256])),
      .INITVAL_04(row(CONTENT['h0400+:256])), .INITVAL_05(row(CONTENT['h0500+:256])),
      .INITVAL_06(row(CONTENT['h0600+:256])), .INITVAL_07(row(CONTENT['h0700+:256])),
      .INITVAL_08(row(CONTENT['h0800+:256])), .INITVAL_09(row(CONTENT['h0900+:256])),
      .INITVAL_0A(row(CONTENT['h0A00+:256])), .INITVAL_0B(row(CONTENT['h0B00+:256])),
      .INITVAL_0C(row(CONTENT['h0C00+:256])), .INITVAL_0D(row(CONTENT['h0D00+:256])),
      .INITVAL_0E(row(CONTENT['h0E00+:256])), .INITVAL_0F(row(CONTENT['h0F00+:256])),
      .INITVAL_10(row(CONTENT['h1000+:256])), .INITVAL_11(row(CONTENT['h1100+:256])),
      .INITVAL_12(row(CONTENT['h1200+:256])), .INITVAL_13(row(CONTENT['h1300+:256])),
      .INITVAL_14(row(CONTENT['h1400+:256])), .INITVAL_15(row(CONTENT['h1500+:256])),
      .INITVAL_16(row(CONTENT['h1600+:256])), .INITVAL_17(row(CONTENT['h1700+:256])),
      .INITVAL_18(row(CONTENT['h1800+:256])), .INITVAL_19(row(CONTENT['h1900+:256])),
      .INITVAL_1A(row(CONTENT['h1A00+:256])), .INITVAL_1B(row(CONTENT['h1B00+:256])),
      .INITVAL_1C(row(CONTENT['h1C00+:256])), .INITVAL_1D(row(CONTENT['h1D00+:256])),
      .INITVAL_1E(row(CONTENT['h1E00+:256])), .INITVAL_1F(row(CONTENT['h1F00+:256])),
      .INITVAL_20(row(CONTENT['h2000+:256])), .INITVAL_21(row(CONTENT['h2100+:256])),
      .INITVAL_22(row(CONTENT['h2200+:256])), .INITVAL_23(row(CONTENT['h2300+:256])),
      .INITVAL_24(row(CONTENT['h2400+:256])), .INITVAL_25(row(CONTENT['h2500+:256])),
      .INITVAL_26(row(CONTENT['h2600+:256])), .INITVAL_27(row(CONTENT['h2700+:256])),
      .INITVAL_28(row(CONTENT['h2800+:256])), .INITVAL_29(row(CONTENT['h2900+:256])),
      .INITVAL_2A(row(CONTENT['h2A00+:256])), .INITVAL_2B(row(CONTENT['h2B00+:256])),
      .INITVAL_2C(row(CONTENT['h2C00+:256])), .INITVAL_2D(row(CONTENT['h2D00+:256])),
      .INITVAL_2E(row(CONTENT['h2E00+:256])), .INITVAL_2F(row(CONTENT['h2F00+:256])),
      .INITVAL_30(row(CONTENT['h3000+:256])), .INITVAL_31(row(CONTENT['h3100+:256])),
      .INITVAL_32(row(CONTENT['h3200+:256])), .INITVAL_33(row(CONTENT['h3300+:256])),
      .INITVAL_34(row(CONTENT['h3400+:256])), .INITVAL_35(row(CONTENT['h3500+:256])),
      .INITVAL_36(row(CONTENT['h3600+:256])), .INITVAL_37(row(CONTENT['h3700+:256])),
      .INITVAL_38(row(CONTENT['h3800+:256])), .INITVAL_39(row(CONTENT['h3900+:256])),
      .INITVAL_3A(row(CONTENT['h3A00+:256])), .INITVAL_3B(row(CONTENT['h3B00+:256])),
      .INITVAL_3C(row(CONTENT['h3C00+:256])), .INITVAL_3D(row(CONTENT['h3D00+:256])),
      .INITVAL_3E(row(CONTENT['h3E00+:256])), .INITVAL_3F(row(CONTENT['h3F00+:256]))
  ) ram (
      .CLKA(clk), .CEA(enable_a), .OCEA(enable_a), .WEA(write_a), .RSTA(1'b0),
      .CSA0(1'b0), .CSA1(1'b0), .CSA2(1'b0), .DIA16(1'b0), .DIA17(1'b0),
      .ADA0(1'b1), .ADA1(1'b1), .ADA2(1'b0), .ADA3(1'b0),
      .ADA4(address_a[0]), .ADA5(address_a[1]), .ADA6(address_a[2]), .ADA7(address_a[3]),
      .ADA8(address_a[4]), .ADA9(address_a[5]), .ADA10(address_a[6]), .ADA11(address_a[7]),
      .ADA12(address_a[8]), .ADA13(address_a[9]),
      .DIA0(data_a[0]), .DIA1(data_a[1]), .DIA2(data_a[2]), .DIA3(data_a[3]),
      .DIA4(data_a[4]), .DIA5(data_a[5]), .DIA6(data_a[6]), .DIA7(data_a[7]),
      .DIA8(data_a[8]), .DIA9(data_a[9]), .DIA10(data_a[10]), .DIA11(data_a[11]),
      .DIA12(data_a[12]), .DIA13(data_a[13]), .DIA14(data_a[14]), .DIA15(data_a[15]),
      .DOA0(read_a[0]), .DOA1(read_a[1]), .DOA2(read_a[2]), .DOA3(read_a[3]),
      .DOA4(read_a[4]), .DOA5(read_a[5]), .DOA6(read_a[6]), .DOA7(read_a[7]),
      .DOA8(read_a[8]), .DOA9(read_a[9]), .DOA10(read_a[10]), .DOA11(read_a[11]),
      .DOA12(read_a[12]), .DOA13(read_a[13]), .DOA14(read_a[14]), .DOA15(read_a[15]),

      .CLKB(clk), .CEB(enable_b), .OCEB(enable_b), .WEB(write_b), .RSTB(1'b0),
      .CSB0(1'b0), .CSB1(1'b0), .CSB2(1'b0), .DIB16(1'b0), .DIB17(1'b0),
      .ADB0(1'b1), .ADB1(1'b1), .ADB2(1'b0), .ADB3(1'b0),
      .ADB4(address_b[0]), .ADB5(address_b[1]), .ADB6(address_b[2]), .ADB7(address_b[3]),
      .ADB8(address_b[4]), .ADB9(address_b[5]), .ADB10(address_b[6]), .ADB11(address_b[7]),
      .ADB12(address_b[8]), .ADB13(address_b[9]),
      .DIB0(data_b[0]), .DIB1(data_b[1]), .DIB2(data_b[2]), .DIB3(data_b[3]),
      .DIB4(data_b[4]), .DIB5(data_b[5]), .DIB6(data_b[6]), .DIB7(data_b[7]),
      .DIB8(data_b[8]), .DIB9(data_b[9]), .DIB10(data_b[10]), .DIB11(data_b[11]),
      .DIB12(data_b[12]), .DIB13(data_b[13]), .DIB14(data_b[14]), .DIB15(data_b[15]),
      .DOB0(read_b[0]), .DOB1(read_b[1]), .DOB2(read_b[2]), .DOB3(read_b[3]),
      .DOB4(read_b[4]), .DOB5(read_b[5]), .DOB6(read_b[6]), .DOB7(read_b[7]),
      .DOB8(read_b[8]), .DOB9(read_b[9]), .DOB10(read_b[10]), .DOB11(read_b[11]),
      .DOB12(read_b[12]), .DOB13(read_b[13]), .DOB14(read_b[14]), .DOB15(read_b[15])
  );
endmodule

`default_nettype wire
