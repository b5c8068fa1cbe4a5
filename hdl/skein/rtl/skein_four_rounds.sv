`default_nettype none

// The four rounds of Threefish-512 between two subkeys. Word i starts at bit 64i.
module skein_four_rounds #(
    parameter bit MAPPED = 0
) (
    input  wire [511:0] state,
    input  wire         odd_step,  // rounds 4 to 7 of each eight, which rotate by other distances
    output wire [511:0] next_state
);
  // From the top: a line for each of eight rounds, and in it a distance for each MIX.
  localparam logic [8*24-1:0] DISTANCES = {
    {6'd46, 6'd36, 6'd19, 6'd37},
    {6'd33, 6'd27, 6'd14, 6'd42},
    {6'd17, 6'd49, 6'd36, 6'd39},
    {6'd44, 6'd9,  6'd54, 6'd56},
    {6'd39, 6'd30, 6'd34, 6'd24},
    {6'd13, 6'd50, 6'd10, 6'd17},
    {6'd25, 6'd29, 6'd39, 6'd43},
    {6'd8,  6'd35, 6'd56, 6'd22}
  };

  function automatic [255:0] pair_sums(input logic [511:0] words);
    for (int j = 0; j < 4; j++) pair_sums[64*j+:64] = words[128*j+:64] + words[128*j+64+:64];
  endfunction

  function automatic [63:0] rotate_left(input logic [63:0] word, input logic [5:0] by);
    rotate_left = (word << by) | (word >> (7'd64 - 7'(by)));
  endfunction

  function automatic [255:0] rotated_odd_words(input logic [511:0] words, input logic [23:0] by);
    for (int j = 0; j < 4; j++) begin
      rotated_odd_words[64*j+:64] = rotate_left(words[128*j+64+:64], by[6*(3-j)+:6]);
    end
  endfunction

  // Words 0 to 7 come from words 2, 1, 4, 7, 6, 5, 0 and 3.
  function automatic [511:0] permute(input logic [255:0] even, odd);
    for (int j = 0; j < 4; j++) permute[128*j+:128] = {odd[64*(3*j%4)+:64], even[64*((j+1)%4)+:64]};
  endfunction

  for (genvar r = 0; r < 4; r++) begin : g_round
    localparam logic [23:0] ON_EVEN = DISTANCES[24*(7-r)+:24], ON_ODD = DISTANCES[24*(3-r)+:24];
    wire [511:0] words;
    wire [255:0] differences;
    logic [255:0] sums, on_even, on_odd;
    logic [511:0] permuted;

    if (r == 0) begin : g_first
      assign words = state;
    end else begin : g_later
      assign words = g_round[r-1].permuted;
    end

    always_comb begin
      sums = pair_sums(words);
      on_even = rotated_odd_words(words, ON_EVEN);
      on_odd = rotated_odd_words(words, ON_ODD);
    end

    if (MAPPED) begin : g_mapped
      localparam logic [31:0] A = lut_pin::A, B = lut_pin::B, C = lut_pin::C, D = lut_pin::D;
      lut_row #(
          .WIDTH(256),
          .INPUTS(4),
          .TABLES(((A & B) | (~A & C)) ^ D)
      ) rotate_and_xor (
          .operands({sums, on_even, on_odd, {256{odd_step}}}),
          .results(differences)
      );
    end else begin : g_inferred
      assign differences = (odd_step ? on_odd : on_even) ^ sums;
    end

    always_comb permuted = permute(sums, differences);
  end

  assign next_state = g_round[3].permuted;
endmodule

`default_nettype wire
