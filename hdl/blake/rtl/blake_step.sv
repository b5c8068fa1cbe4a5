`default_nettype none

// One cycle's work of four or eight G functions, but for the addition of the very first terms,
// which the caller places. Word 0 of the state, and the first row of terms, are at the top.
module blake_step #(
    parameter int WORD = 32,
    parameter int HALF_ROUNDS = 2,
    localparam int ROW = 4 * WORD
) (
    input  wire [4*ROW-1:0]               state,
    input  wire [(HALF_ROUNDS-1)*ROW-1:0] terms,
    output wire [4*ROW-1:0]               next_state
);
  for (genvar i = 0; i < HALF_ROUNDS; i++) begin : g_half
    wire [ROW-1:0] a, b, c, d, next_a, next_b, next_c, next_d;
    wire [4*ROW-1:0] result;

    if (i == 0) begin : g_first
      assign {a, b, c, d} = state;
    end else begin : g_later
      // a is ready an addition before b is, so adding the term to it costs no time.
      word_adders #(
          .WORD(WORD)
      ) add_terms (
          .left(g_half[i-1].result[3*ROW+:ROW]),
          .right(terms[(HALF_ROUNDS-1-i)*ROW+:ROW]),
          .sums(a)
      );
      assign {b, c, d} = g_half[i-1].result[3*ROW-1:0];
    end

    chacha_half_round #(
        .WORD(WORD),
        .D_ROTATION(blake_pkg::rotation(WORD, 2 * (i % 2))),
        .B_ROTATION(blake_pkg::rotation(WORD, 2 * (i % 2) + 1))
    ) mix (.*);

    if (i % 2 == 0) begin : g_within_g
      assign result = {next_a, next_b, next_c, next_d};
    end else begin : g_after_g
      chacha_diagonal_swap #(
          .WORD(WORD)
      ) swap (
          .state({next_a, next_b, next_c, next_d}),
          .swapped(result)
      );
    end
  end

  assign next_state = g_half[HALF_ROUNDS-1].result;
endmodule

`default_nettype wire
