`default_nettype none

// The word whose select is high, XORed with a mask. An AND-OR tree takes two words in each LUT4.
module one_hot_select #(
    parameter int WORD = 32,
    parameter int COUNT = 8
) (
    input  wire [COUNT-1:0]      selects,
    input  wire [COUNT*WORD-1:0] words,
    input  wire [WORD-1:0]       mask,
    output wire [WORD-1:0]       masked
);
  function automatic [WORD-1:0] selected(input logic [COUNT*WORD-1:0] x, input logic [COUNT-1:0] s);
    logic [COUNT*WORD-1:0] nodes;
    for (int i = 0; i < COUNT; i++) nodes[WORD*i+:WORD] = s[i] ? x[WORD*i+:WORD] : '0;
    for (int span = 1; span < COUNT; span *= 2) nodes |= nodes >> span * WORD;
    selected = nodes[WORD-1:0];
  endfunction

  assign masked = selected(words, selects) ^ mask;
endmodule

`default_nettype wire
