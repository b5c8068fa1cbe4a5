`default_nettype none

// AES-128 encryption. Every block brings its own key, which is expanded on the fly.
module aes128 #(
    parameter int UNROLL = 1,
    parameter bit PIPELINED = 0,
    parameter bit DEEP = 0  // one round in five stages, whatever the other two are
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,
    input  wire [127:0] in_key,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [127:0] out_data
);
  if (DEEP) begin : g_deep
    aes_deep deep (.*);
  end else begin : g_rounds
    localparam int ROUNDS = 10;
    localparam int WIDTH = 2 * 128;
    localparam int LAP_WIDTH = ROUNDS > UNROLL ? $clog2((ROUNDS + UNROLL - 1) / UNROLL) : 1;

    wire [UNROLL*LAP_WIDTH-1:0] round_lap;
    wire [UNROLL*WIDTH-1:0] round_in, round_out;
    wire [UNROLL*128-1:0] round_result;

    // The first AddRoundKey shares a LUT with the ring's load multiplexer, and takes no cycle.
    round_ring #(
        .WIDTH(WIDTH),
        .RESULT_WIDTH(128),
        .ROUNDS(ROUNDS),
        .UNROLL(UNROLL),
        .PIPELINED(PIPELINED)
    ) ring (
        .*,
        .in_data({in_key, in_data ^ in_key})
    );

    for (genvar i = 0; i < UNROLL; i++) begin : g_round
      wire [8*2**LAP_WIDTH-1:0] rcon_by_lap;
      for (genvar lap = 0; lap < 2 ** LAP_WIDTH; lap++) begin : g_lap
        localparam logic [7:0] RCON = aes_pkg::rcon_of(lap * UNROLL + i);
        assign rcon_by_lap[8*lap+:8] = RCON;
      end

      aes_round round (
          .state(round_in[i*WIDTH+:128]),
          .key(round_in[i*WIDTH+128+:128]),
          .rcon(rcon_by_lap[8*round_lap[i*LAP_WIDTH+:LAP_WIDTH]+:8]),
          .next_state(round_out[i*WIDTH+:128]),
          .next_key(round_out[i*WIDTH+128+:128]),
          .final_state(round_result[i*128+:128])
      );
    end
  end
endmodule

`default_nettype wire
