`default_nettype none

module ascon_round (
    input  wire [3:0]   number,
    input  wire [319:0] state,
    output wire [319:0] next_state
);
  function automatic [63:0] diffused(input logic [63:0] x, input int first, input int second);
    diffused = x ^ 64'({x, x} >> first) ^ 64'({x, x} >> second);
  endfunction

  wire [63:0] x0, x1, x2, x3, x4;
  assign {x0, x1, x2, x3, x4} = state ^ 320'({~number, number, 128'd0});
  wire [63:0] a = x0 ^ x4, c = x2 ^ x1, e = x4 ^ x3;
  wire [63:0] y0 = a ^ (~x1 & c), y1 = x1 ^ (~c & x3), y2 = c ^ (~x3 & e);
  wire [63:0] y3 = x3 ^ (~e & a), y4 = e ^ (~a & x1);
  assign next_state = {
    diffused(y0 ^ y4, 19, 28),
    diffused(y1 ^ y0, 61, 39),
    diffused(~y2, 1, 6),
    diffused(y3 ^ y2, 10, 17),
    diffused(y4, 7, 41)
  };
endmodule

`default_nettype wire
