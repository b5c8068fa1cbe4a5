`default_nettype none

// Half a quarter round on each of the four columns of a state, given as its rows. BLAKE's G is the
// same with other rotations, and with a term added to a beforehand.
module chacha_half_round #(
    parameter int WORD = 32,
    parameter int D_ROTATION = 16,  // to the right
    parameter int B_ROTATION = 20,
    localparam int ROW = 4 * WORD
) (
    input  wire [ROW-1:0] a, b, c, d,
    output wire [ROW-1:0] next_a, next_b, next_c, next_d
);
  function automatic [WORD-1:0] rotate_right(input logic [WORD-1:0] word, input int by);
    rotate_right = (word >> by) | (word << (WORD - by));
  endfunction

  function automatic [4*ROW-1:0] mixed(input logic [4*ROW-1:0] rows);
    logic [ROW-1:0] wa, wb, wc, wd;
    {wa, wb, wc, wd} = rows;
    for (int at = 0; at < ROW; at += WORD) begin
      wa[at+:WORD] = wa[at+:WORD] + wb[at+:WORD];
      wd[at+:WORD] = rotate_right(wd[at+:WORD] ^ wa[at+:WORD], D_ROTATION);
      wc[at+:WORD] = wc[at+:WORD] + wd[at+:WORD];
      wb[at+:WORD] = rotate_right(wb[at+:WORD] ^ wc[at+:WORD], B_ROTATION);
    end
    mixed = {wa, wb, wc, wd};
  endfunction

  assign {next_a, next_b, next_c, next_d} = mixed({a, b, c, d});
endmodule

`default_nettype wire
