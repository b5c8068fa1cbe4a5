`default_nettype none

// The AES S-box in four stages, by inversion in GF(16)[y] / (y^2 + y + LAMBDA), where GF(16) is
// modulo x^4 + x^3 + 1. Of the 128 such representations, this one has the cheapest basis changes.
module aes_tower_sbox #(
    parameter int STAGE = 0
) (
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [11:0] value,  // a byte, or after stage 1 with its norm's inverse above it
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [11:0] next_value
);
  localparam logic [3:0] LAMBDA = 4'h8;
  // The image of each bit, that of bit 0 lowest. The way back includes the affine map's matrix.
  localparam logic [63:0] TO_TOWER = 64'h93d346d06867c301, FROM_TOWER = 64'h404880f93082291f;

  function automatic [7:0] mapped(input logic [7:0] x, input logic [63:0] images);
    mapped = '0;
    for (int i = 0; i < 8; i++) mapped ^= {8{x[i]}} & images[8*i+:8];
  endfunction

  function automatic [3:0] product(input logic [3:0] x, input logic [3:0] y);
    logic [3:0] multiple;
    multiple = y;
    product  = '0;
    for (int i = 0; i < 4; i++) begin
      product ^= {4{x[i]}} & multiple;
      multiple = (multiple << 1) ^ (multiple[3] ? 4'h9 : 4'h0);
    end
  endfunction

  function automatic [63:0] inverses(input logic [3:0] one);
    inverses = '0;
    for (int x = 0; x < 16; x++) begin
      for (int y = 0; y < 16; y++) if (product(4'(x), 4'(y)) == one) inverses[4*x+:4] = 4'(y);
    end
  endfunction

  if (STAGE == 0) begin : g_into_tower
    assign next_value = 12'(mapped(value[7:0], TO_TOWER));
  end else if (STAGE == 1) begin : g_invert_norm
    localparam logic [63:0] INVERSES = inverses(4'h1);
    wire [3:0] high = value[7:4], low = value[3:0];
    wire [3:0] norm = product(product(high, high), LAMBDA) ^ product(high ^ low, low);
    assign next_value = {INVERSES[4*norm+:4], high, high ^ low};
  end else if (STAGE == 2) begin : g_multiply
    assign next_value = 12'({product(value[7:4], value[11:8]), product(value[3:0], value[11:8])});
  end else begin : g_out_of_tower
    assign next_value = {4'h0, mapped(value[7:0], FROM_TOWER) ^ 8'h63};
  end
endmodule

`default_nettype wire
