`default_nettype none

// A column round, after which the diagonals stand in the columns. Two make a double round.
// Word i of the state starts at bit 32i.
module chacha_round #(
    parameter logic [1:0] HALVES = 2'b11  // which of its halves to build
) (
    input  wire [511:0] state,
    output wire [511:0] next_state
);
  wire [127:0] a, b, c, d;

  // ChaCha rotates to the left.
  if (HALVES[0]) begin : g_first
    chacha_half_round #(
        .D_ROTATION(32 - 16),
        .B_ROTATION(32 - 12)
    ) first (
        .a(state[0+:128]), .b(state[128+:128]), .c(state[256+:128]), .d(state[384+:128]),
        .next_a(a), .next_b(b), .next_c(c), .next_d(d)
    );
  end else begin : g_from_halfway
    assign {d, c, b, a} = state;
  end

  if (HALVES[1]) begin : g_second
    wire [127:0] next_a, next_b, next_c, next_d;
    chacha_half_round #(
        .D_ROTATION(32 - 8),
        .B_ROTATION(32 - 7)
    ) second (.*);
    chacha_diagonal_swap swap (
        .state({next_d, next_c, next_b, next_a}),
        .swapped(next_state)
    );
  end else begin : g_to_halfway
    assign next_state = {d, c, b, a};
  end
endmodule

`default_nettype wire
