`default_nettype none

// The Gimli permutation, unrolled, for the benchmarks.
module gimli #(
    parameter int UNROLL = 4
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [383:0] in_data,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [383:0] out_data
);
  localparam int ROUNDS = 24, LAP_WIDTH = $clog2(ROUNDS / UNROLL);

  wire [UNROLL*384-1:0] round_in, round_out;
  wire [UNROLL*LAP_WIDTH-1:0] round_lap;
  round_ring #(.WIDTH(384), .ROUNDS(ROUNDS), .UNROLL(UNROLL)) ring (.*, .round_result(round_out));

  for (genvar i = 0; i < UNROLL; i++) begin : g_copy
    gimli_round round (
        .number(5'(ROUNDS - round_lap[i*LAP_WIDTH+:LAP_WIDTH] * UNROLL - i)),
        .state(round_in[i*384+:384]),
        .next_state(round_out[i*384+:384])
    );
  end
endmodule

`default_nettype wire
