`default_nettype none

// The next word of SHA-2's message schedule, from the sixteen before it. The oldest is at the top.
module sha2_schedule #(
    parameter int WORD = 32
) (
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [16*WORD-1:0] window,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [WORD-1:0]    next_word
);
  function automatic [WORD-1:0] sigma(input logic [WORD-1:0] x, input int first, second, shift);
    sigma = WORD'({x, x} >> first) ^ WORD'({x, x} >> second) ^ x >> shift;
  endfunction

  function automatic [WORD-1:0] expanded(input logic [WORD-1:0] back_16, back_15, back_7, back_2);
    expanded = back_16 + back_7
        + (WORD == 32 ? sigma(back_15, 7, 18, 3) : sigma(back_15, 1, 8, 7))
        + (WORD == 32 ? sigma(back_2, 17, 19, 10) : sigma(back_2, 19, 61, 6));
  endfunction

  assign next_word = expanded(
      window[15*WORD+:WORD], window[14*WORD+:WORD], window[6*WORD+:WORD], window[WORD+:WORD]
  );
endmodule

`default_nettype wire
