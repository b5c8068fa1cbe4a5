`default_nettype none

// The AES S-box as logic: eight truth tables, worked out from its definition at elaboration.
module aes_sbox (
    input  wire [7:0] value,
    output wire [7:0] substituted
);
  function automatic [7:0] affine(input logic [7:0] y);
    affine = y ^ {y[6:0], y[7]} ^ {y[5:0], y[7:6]} ^ {y[4:0], y[7:5]} ^ {y[3:0], y[7:4]} ^ 8'h63;
  endfunction

  // 3 generates the field's nonzero elements, so the inverse of 3^i is 3^(255 - i).
  function automatic [8*256-1:0] truth_tables(input logic [7:0] modulus);
    logic [8*256-1:0] powers;
    logic [7:0] power, entry;
    power = 8'h01;
    for (int i = 0; i < 256; i++) begin
      powers[8*i+:8] = power;
      power = power ^ (power << 1) ^ (power[7] ? modulus : 8'h00);
    end
    for (int i = 0; i < 256; i++) begin
      power = i == 255 ? 8'h00 : powers[8*i+:8];
      entry = affine(i == 255 ? 8'h00 : powers[8*(255-i)+:8]);
      for (int b = 0; b < 8; b++) truth_tables[256*b+32'(power)] = entry[b];
    end
  endfunction

  localparam logic [8*256-1:0] TABLES = truth_tables(8'h1b);

  for (genvar b = 0; b < 8; b++) begin : g_bit
    wire [255:0] truth_table = TABLES[256*b+:256];
    assign substituted[b] = truth_table[value];
  end
endmodule

`default_nettype wire
