`default_nettype none

// Adds two vectors word by word.
module word_adders #(
    parameter int WORD = 32,
    parameter int WORDS = 4
) (
    input  wire [WORDS*WORD-1:0] left,
    input  wire [WORDS*WORD-1:0] right,
    output wire [WORDS*WORD-1:0] sums
);
  function automatic [WORDS*WORD-1:0] added(input logic [WORDS*WORD-1:0] x, y);
    for (int at = 0; at < WORDS * WORD; at += WORD) added[at+:WORD] = x[at+:WORD] + y[at+:WORD];
  endfunction

  assign sums = added(left, right);
endmodule

`default_nettype wire
