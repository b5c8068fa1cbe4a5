`default_nettype none

// PRESENT-80 encryption, unrolled, for the benchmarks.
module present #(
    parameter int UNROLL = 4
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [63:0] in_data,
    input  wire [79:0] in_key,
    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data
);
  localparam int ROUNDS = 31, LAP_WIDTH = $clog2((ROUNDS + UNROLL - 1) / UNROLL);

  wire [UNROLL*144-1:0] round_in, round_out;
  wire [UNROLL*64-1:0] round_result;
  wire [UNROLL*LAP_WIDTH-1:0] round_lap;
  round_ring #(
      .WIDTH(144),
      .RESULT_WIDTH(64),
      .ROUNDS(ROUNDS),
      .UNROLL(UNROLL)
  ) ring (
      .*,
      .in_data({in_key, in_data})
  );

  for (genvar i = 0; i < UNROLL; i++) begin : g_copy
    present_round round (
        .number(5'(round_lap[i*LAP_WIDTH+:LAP_WIDTH] * UNROLL + i + 1)),
        .key(round_in[i*144+64+:80]),
        .block(round_in[i*144+:64]),
        .next_key(round_out[i*144+64+:80]),
        .next_block(round_out[i*144+:64])
    );
    assign round_result[i*64+:64] = round_out[i*144+:64] ^ round_out[i*144+80+:64];
  end
endmodule

`default_nettype wire
