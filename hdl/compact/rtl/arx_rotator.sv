`default_nettype none

// Rotates by one of an algorithm's four distances, in two stages of one LUT a bit.
//
// The first stage has a multiplexer for each algorithm. That of the first algorithm present
// leaves its last distance to the second stage, so with turn = 3 it also passes a word unrotated.
module arx_rotator #(
    parameter int WIDTH = 32,
    parameter bit BLAKE32 = 1, BLAKE64 = 0, CHACHA = 0,
    parameter bit REGISTERED = 0  // between the stages
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] word,
    input  wire [1:0]       turn,
    input  wire             will_rotate,  // a cycle before the second stage
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire             is_blake64, is_chacha,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [WIDTH-1:0] rotated
);
  // Distances to the right, the first lowest, for BLAKE-224/256, BLAKE-384/512 and ChaCha.
  localparam logic [95:0] DISTANCES = {
    {8'd25, 8'd24, 8'd20, 8'd16}, {8'd11, 8'd16, 8'd25, 8'd32}, {8'd7, 8'd8, 8'd12, 8'd16}
  };
  localparam logic [2:0] PRESENT = {CHACHA, BLAKE64, BLAKE32};
  localparam int FIRST = BLAKE32 ? 0 : BLAKE64 ? 1 : 2;
  localparam int LEFT_OVER = 32'(DISTANCES[32*FIRST+24+:8]);

  /* verilator lint_off UNUSEDSIGNAL */
  wire [3*WIDTH-1:0] turned;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [WIDTH-1:0] unrotated = turned[FIRST*WIDTH+:WIDTH];
  wire [WIDTH-1:0] finished;

  for (genvar algorithm = 0; algorithm < 3; algorithm++) begin : g_algorithm
    localparam int LANE = algorithm == 1 ? 64 : 32;
    if (PRESENT[algorithm]) begin : g_present
      for (genvar low = 0; low < WIDTH; low += LANE) begin : g_lane
        wire [LANE-1:0] lane = word[low+:LANE];
        wire [4*LANE-1:0] choices;
        logic [LANE-1:0] chosen_q = '0;

        for (genvar i = 0; i < 4; i++) begin : g_turn
          localparam int FULL = 32'(DISTANCES[32*algorithm+8*i+:8]);
          localparam int BY = (FULL + LANE - (algorithm == FIRST ? LEFT_OVER : 0)) % LANE;
          assign choices[i*LANE+:LANE] = LANE'({lane, lane} >> BY);
        end

        wire [LANE-1:0] chosen = choices[turn*LANE+:LANE];
        always_ff @(posedge clk) chosen_q <= chosen;
        assign turned[algorithm*WIDTH+low+:LANE] = REGISTERED ? chosen_q : chosen;

        if (algorithm == FIRST) begin : g_finish
          assign finished[low+:LANE] = LANE'({2{unrotated[low+:LANE]}} >> LEFT_OVER);
        end
      end
    end else begin : g_absent
      assign turned[algorithm*WIDTH+:WIDTH] = '0;
    end
  end

  if (PRESENT == 3'(1 << FIRST)) begin : g_one_algorithm
    logic rotate_q = 1'b0;
    always_ff @(posedge clk) rotate_q <= will_rotate;
    word_select #(
        .WIDTH(WIDTH)
    ) second_stage (
        .a(unrotated), .b(finished), .use_b(rotate_q), .result(rotated)
    );
  end else begin : g_several_algorithms
    logic [1:0] source_q = '0;
    wire [4*WIDTH-1:0] sources = {turned[WIDTH+:2*WIDTH], finished, unrotated};
    always_ff @(posedge clk) source_q <= !will_rotate ? 0 : is_chacha ? 3 : is_blake64 ? 2 : 1;
    assign rotated = sources[source_q*WIDTH+:WIDTH];
  end
endmodule

`default_nettype wire
