`default_nettype none

// Simon32/64 encryption: a core small enough to measure every variant of, for the search benchmarks.
module simon #(
    parameter int STEPS = 1,  // rounds in each copy
    parameter int UNROLL = 1,
    parameter bit PIPELINED = 0
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [31:0] in_data,
    input  wire [63:0] in_key,
    output wire        out_valid,
    input  wire        out_ready,
    output wire [31:0] out_data
);
  localparam int WIDTH = 5 + 64 + 32;

  // The state of the constants' shift register, the four newest round keys, and the block.
  function automatic [WIDTH-1:0] rounds(input logic [WIDTH-1:0] state);
    logic [15:0] k3, k2, k1, k0, x, y, mixed;
    logic [4:0] z;
    {z, k3, k2, k1, k0, x, y} = state;
    for (int i = 0; i < STEPS; i++) begin
      {x, y} = {y ^ ({x[14:0], x[15]} & {x[7:0], x[15:8]}) ^ {x[13:0], x[15:14]} ^ k0, x};
      mixed = {k3[2:0], k3[15:3]} ^ k1;
      {k3, k2, k1, k0} = {~k0 ^ mixed ^ {mixed[0], mixed[15:1]} ^ {15'd1, !z[0]}, k3, k2, k1};
      z = {z[4] ^ z[2] ^ z[1] ^ z[0], z[4:1]};
    end
    rounds = {z, k3, k2, k1, k0, x, y};
  endfunction

  wire [UNROLL*WIDTH-1:0] round_in, round_out;
  wire [UNROLL*32-1:0] round_result;

  /* verilator lint_off PINCONNECTEMPTY */
  round_ring #(
      .WIDTH(WIDTH),
      .RESULT_WIDTH(32),
      .ROUNDS(32 / STEPS),
      .UNROLL(UNROLL),
      .PIPELINED(PIPELINED)
  ) ring (
      .*,
      .in_data({5'b11111, in_key, in_data}),
      .round_lap()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < UNROLL; i++) begin : g_copy
    assign round_out[i*WIDTH+:WIDTH] = rounds(round_in[i*WIDTH+:WIDTH]);
    assign round_result[i*32+:32] = round_out[i*WIDTH+:32];
  end
endmodule

`default_nettype wire
