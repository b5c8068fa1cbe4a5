`default_nettype none

module xoodoo_round (
    input  wire [3:0]   number,
    input  wire [383:0] state,
    output wire [383:0] next_state
);
  localparam logic [191:0] CONSTANTS =
      192'h0012_01a0_00f0_0380_002c_0060_0014_0120_00d0_03c0_0038_0058;

  function automatic [127:0] shifted(input logic [127:0] plane, input int lanes, input int bits);
    logic [31:0] lane;
    for (int x = 0; x < 4; x++) begin
      lane = plane[32*((x+4-lanes)%4)+:32];
      shifted[32*x+:32] = lane << bits | lane >> (32 - bits);
    end
  endfunction

  wire [127:0] parity = state[0+:128] ^ state[128+:128] ^ state[256+:128];
  wire [127:0] effect = shifted(parity, 1, 5) ^ shifted(parity, 1, 14);
  wire [127:0] a = state[0+:128] ^ effect ^ 128'(CONSTANTS[16*number+:16]);
  wire [127:0] b = shifted(state[128+:128] ^ effect, 1, 0);
  wire [127:0] c = shifted(state[256+:128] ^ effect, 0, 11);
  assign next_state = {shifted(c ^ (~a & b), 2, 8), shifted(b ^ (~c & a), 0, 1), a ^ (~b & c)};
endmodule

`default_nettype wire
