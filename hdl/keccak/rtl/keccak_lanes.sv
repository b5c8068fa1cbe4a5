`default_nettype none

// Where rho and pi take the 64-bit lanes of Keccak-f[1600].
package keccak_lanes;
  // Pi moves lane (x, y) to (y, 2x + 3y). This is its inverse.
  function automatic int origin(input int lane);
    origin = (lane % 5 + 3 * (lane / 5)) % 5 + 5 * (lane % 5);
  endfunction

  // Rho's offset is the triangular number of the moves that pi needs to bring lane (1, 0) here.
  function automatic int offset_into(input int lane);
    int at;
    at = lane;
    offset_into = 0;
    for (int moves = 1; moves <= 24; moves++) begin
      at = origin(at);
      if (at == 1) offset_into = moves * (moves + 1) / 2 % 64;
    end
  endfunction

  function automatic [63:0] rotate_left(input logic [63:0] lane, input int by);
    rotate_left = (lane << by) | (lane >> (64 - by));
  endfunction
endpackage

`default_nettype wire
