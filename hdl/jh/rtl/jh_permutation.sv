`default_nettype none

// JH's permutation of nibbles, on jh_round's planes. It is only wiring: each half of a plane is
// dealt into two piles, and the odd nibbles' piles change places.
module jh_permutation #(
    parameter int NIBBLES = 256
) (
    input  wire  [4*NIBBLES-1:0] state,
    output logic [4*NIBBLES-1:0] permuted
);
  localparam int PILE = NIBBLES / 4;
  localparam int LEVELS = $clog2(PILE);

  // Dealing by masks, as software would, simulates far faster than moving each bit by itself.
  // Every level exchanges the middle two of each four runs of bits, with runs twice as long.
  for (genvar level = 0; level < LEVELS; level++) begin : g_level
    localparam int RUN = 1 << level;
    wire [4*NIBBLES-1:0] second = {(NIBBLES / RUN) {{2 * RUN{1'b0}}, {RUN{1'b1}}, {RUN{1'b0}}}};
    wire [4*NIBBLES-1:0] outer = ~(second | (second << RUN));
    wire [4*NIBBLES-1:0] bits;
    logic [4*NIBBLES-1:0] dealt;

    if (level == 0) begin : g_first
      assign bits = state;
    end else begin : g_later
      assign bits = g_level[level-1].dealt;
    end
    always_comb dealt = (bits & outer) | ((bits & second) << RUN) | ((bits >> RUN) & second);
  end

  wire [4*NIBBLES-1:0] piles = g_level[LEVELS-1].dealt;

  always_comb begin
    for (int at = 0; at < 4 * NIBBLES; at += NIBBLES) begin
      permuted[at+:NIBBLES] = {piles[at+2*PILE+:2*PILE], piles[at+:PILE], piles[at+PILE+:PILE]};
    end
  end
endmodule

`default_nettype wire
