`default_nettype none

// One round of Keccak-f (FIPS 202, section 3.3). Lane (x, y) starts at bit LANE * (x + 5y).
module keccak_round #(
    parameter int LANE = 16,
    localparam int WIDTH = 25 * LANE,
    localparam int RC_BITS = $clog2(LANE) + 1
) (
    input  wire [WIDTH-1:0]   state,
    input  wire [RC_BITS-1:0] round_constant,  // bit j goes to bit 2^j - 1 of lane (0, 0)
    output wire [WIDTH-1:0]   next_state
);
  // Rho visits 24 lanes in turn and rotates each by the next triangular number.
  function automatic [25*8-1:0] rho_offsets(input int lane_bits);
    int x, y, next_y;
    rho_offsets = '0;
    x = 1;
    y = 0;
    for (int t = 0; t < 24; t++) begin
      rho_offsets[8*(x+5*y)+:8] = 8'((t + 1) * (t + 2) / 2 % lane_bits);
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
  endfunction

  localparam logic [25*8-1:0] OFFSETS = rho_offsets(LANE);
  localparam int PLANE = 5 * LANE;

  function automatic [LANE-1:0] rotate_left(input logic [LANE-1:0] lane, input logic [7:0] by);
    rotate_left = (lane << by) | (lane >> (8'(LANE) - by));
  endfunction

  function automatic [WIDTH-1:0] theta(input logic [WIDTH-1:0] a);
    logic [PLANE-1:0] parity, effect;
    parity = '0;
    for (int y = 0; y < 5; y++) parity ^= a[y*PLANE+:PLANE];
    for (int x = 0; x < 5; x++) begin
      effect[x*LANE+:LANE] =
          parity[(x+4)%5*LANE+:LANE] ^ rotate_left(parity[(x+1)%5*LANE+:LANE], 1);
    end
    theta = a ^ {5{effect}};
  endfunction

  function automatic [WIDTH-1:0] rho_pi(input logic [WIDTH-1:0] a);
    for (int y = 0; y < 5; y++) begin
      for (int x = 0; x < 5; x++) begin
        rho_pi[(y+5*((2*x+3*y)%5))*LANE+:LANE] =
            rotate_left(a[(x+5*y)*LANE+:LANE], OFFSETS[8*(x+5*y)+:8]);
      end
    end
  endfunction

  function automatic [WIDTH-1:0] chi(input logic [WIDTH-1:0] a);
    logic [7*LANE-1:0] wrapped;
    for (int y = 0; y < 5; y++) begin
      wrapped = {a[y*PLANE+:2*LANE], a[y*PLANE+:PLANE]};
      chi[y*PLANE+:PLANE] = wrapped[0+:PLANE] ^ (~wrapped[LANE+:PLANE] & wrapped[2*LANE+:PLANE]);
    end
  endfunction

  function automatic [WIDTH-1:0] iota(input logic [WIDTH-1:0] a, input logic [RC_BITS-1:0] rc);
    iota = a;
    for (int j = 0; j < RC_BITS; j++) iota[(1<<j)-1] = a[(1<<j)-1] ^ rc[j];
  endfunction

  assign next_state = iota(chi(rho_pi(theta(state))), round_constant);
endmodule

`default_nettype wire
