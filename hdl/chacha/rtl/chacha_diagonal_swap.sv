`default_nettype none

// Moves the diagonals of a 4x4 state into its columns. It mirrors each row where software would
// rotate it, so the same wiring also moves them back, and no multiplexer has to choose a direction.
//
// With word 0 at the top of the vector, column j receives the diagonal that starts in column 3 - j.
module chacha_diagonal_swap #(
    parameter int WORD = 32
) (
    input  wire [16*WORD-1:0] state,
    output wire [16*WORD-1:0] swapped
);
  function automatic [16*WORD-1:0] mirrored(input logic [16*WORD-1:0] x);
    logic [WORD-1:0] x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15;
    {x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15} = x;
    mirrored = {
      x3,  x2,  x1,  x0,
      x4,  x7,  x6,  x5,
      x9,  x8,  x11, x10,
      x14, x13, x12, x15
    };
  endfunction

  assign swapped = mirrored(state);
endmodule

`default_nettype wire
