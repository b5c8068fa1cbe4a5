`default_nettype none

// A column round, then a row round. Word i of the 4x4 state starts at bit 32i.
module salsa20_double_round (
    input  wire [511:0] state,
    output wire [511:0] next_state
);
  function automatic [31:0] rotate_left(input logic [31:0] word, input int by);
    rotate_left = (word << by) | (word >> (32 - by));
  endfunction

  function automatic [127:0] quarter_round(input logic [127:0] words);
    logic [31:0] a, b, c, d;
    {d, c, b, a} = words;
    b ^= rotate_left(a + d, 7);
    c ^= rotate_left(b + a, 9);
    d ^= rotate_left(c + b, 13);
    a ^= rotate_left(d + c, 18);
    quarter_round = {d, c, b, a};
  endfunction

  // A row round is a column round on the transposed state, so this twice is a double round.
  function automatic [511:0] column_round_transposed(input logic [511:0] x);
    logic [127:0] words;
    for (int column = 0; column < 4; column++) begin
      // Each quarter round starts on the diagonal.
      for (int i = 0; i < 4; i++) words[32*i+:32] = x[32*(4*((column+i)%4)+column)+:32];
      words = quarter_round(words);
      for (int i = 0; i < 4; i++) begin
        column_round_transposed[32*(4*column+(column+i)%4)+:32] = words[32*i+:32];
      end
    end
  endfunction

  assign next_state = column_round_transposed(column_round_transposed(state));
endmodule

`default_nettype wire
