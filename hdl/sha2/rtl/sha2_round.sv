`default_nettype none

// One round of SHA-256 or SHA-512. Working variable a is at the top.
module sha2_round #(
    parameter int WORD = 32
) (
    input  wire [8*WORD-1:0] state,
    input  wire [WORD-1:0]   term,  // the schedule's word plus the round constant
    output wire [8*WORD-1:0] next_state
);
  function automatic [WORD-1:0] big_sigma(input logic [WORD-1:0] x, input int first, second, third);
    big_sigma = WORD'({x, x} >> first) ^ WORD'({x, x} >> second) ^ WORD'({x, x} >> third);
  endfunction

  function automatic [8*WORD-1:0] round(input logic [8*WORD-1:0] words, input logic [WORD-1:0] wk);
    logic [WORD-1:0] a, b, c, d, e, f, g, h, t1, sigma_0, sigma_1, choice, majority;
    {a, b, c, d, e, f, g, h} = words;
    sigma_0 = WORD == 32 ? big_sigma(a, 2, 13, 22) : big_sigma(a, 28, 34, 39);
    sigma_1 = WORD == 32 ? big_sigma(e, 6, 11, 25) : big_sigma(e, 14, 18, 41);
    choice = e & f | ~e & g;
    majority = a & b | a & c | b & c;
    t1 = h + wk + sigma_1 + choice;
    round = {t1 + sigma_0 + majority, a, b, c, d + t1, e, f, g};
  endfunction

  assign next_state = round(state, term);
endmodule

`default_nettype wire
