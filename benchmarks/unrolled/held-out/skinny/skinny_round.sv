`default_nettype none

module skinny_round (
    input  wire [133:0] state,
    output wire [133:0] next_state
);
  // Cell 0 is the highest nibble.
  localparam logic [63:0] SBOX = 64'hf7e4d583b2a1096c, KEY_ORDER = 64'h9f8daecb01234567;

  wire [5:0] constant;
  wire [63:0] key, block, next_key, substituted;
  assign {constant, key, block} = state;

  for (genvar i = 0; i < 16; i++) begin : g_cell
    assign substituted[4*i+:4] = SBOX[4*block[4*i+:4]+:4];
    assign next_key[4*i+:4] = key[60-4*KEY_ORDER[4*i+:4]+:4];
  end

  wire [63:0] added = {constant[3:0], 14'd0, constant[5:4], 44'h2000_0000} ^ {key[63:32], 32'd0};
  wire [15:0] a, b, c, d;
  assign {a, b, c, d} = substituted ^ added;
  wire [15:0] row1 = {b[3:0], b[15:4]}, row2 = {c[7:0], c[15:8]}, row3 = {d[11:0], d[15:12]};
  wire [63:0] mixed = {a ^ row2 ^ row3, a, row1 ^ row2, a ^ row2};
  assign next_state = {constant[4:0], ~^constant[5:4], next_key, mixed};
endmodule

`default_nettype wire
