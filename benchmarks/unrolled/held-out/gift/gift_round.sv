`default_nettype none

module gift_round (
    input  wire [197:0] state,
    output wire [197:0] next_state
);
  localparam logic [63:0] SBOX = 64'he8057bd293f6c4a1;

  wire [5:0] constant;
  wire [95:0] later_key;
  wire [15:0] u, v;
  wire [63:0] block, substituted, permuted, added;
  assign {constant, later_key, u, v, block} = state;
  wire [15:0] top_bits = {10'h200, constant};

  for (genvar i = 0; i < 16; i++) begin : g_nibble
    assign substituted[4*i+:4] = SBOX[4*block[4*i+:4]+:4];
    assign added[4*i+:4] = {top_bits[i], 1'b0, u[i], v[i]};
    for (genvar j = 0; j < 4; j++) begin : g_bit
      assign permuted[4*(i/4)+16*((3*i+j)%4)+j] = substituted[4*i+j];
    end
  end

  wire [127:0] next_key = {u[1:0], u[15:2], v[11:0], v[15:12], later_key};
  assign next_state = {constant[4:0], ~^constant[5:4], next_key, permuted ^ added};
endmodule

`default_nettype wire
