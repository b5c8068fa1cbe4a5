`default_nettype none

// One six-input LUT a bit. As a module it is mapped on its own, and so stays that small.
module one_of_four (
    input  wire [63:0] word_0, word_1, word_2, word_3,
    input  wire [1:0]  index,
    output wire [63:0] chosen
);
  assign chosen = index[1] ? (index[0] ? word_3 : word_2) : (index[0] ? word_1 : word_0);
endmodule

`default_nettype wire
