`default_nettype none

// One round of JH. The state is four planes of one bit from each nibble, the leading bits at the
// top. From its top, a plane holds the even nibbles in order, and then the odd ones.
module jh_round #(
    parameter int NIBBLES = 256,
    parameter bit SELECTS = 1,  // 0: every S-box is S0, and has four inputs instead of five
    parameter bit MAPPED = 0
) (
    input  wire [4*NIBBLES-1:0] state,
    input  wire [NIBBLES-1:0]   selectors,
    output wire [4*NIBBLES-1:0] next_state
);
  localparam int HALF = NIBBLES / 2;

  // Both S-boxes in the Boolean form that JH's designer gives, on every bit of the planes at once.
  function automatic [4*NIBBLES-1:0] substitute(
      input logic [4*NIBBLES-1:0] planes, input logic [NIBBLES-1:0] second_box
  );
    logic [NIBBLES-1:0] x0, x1, x2, x3, c, t;
    x0 = planes[3*NIBBLES+:NIBBLES];
    x1 = planes[2*NIBBLES+:NIBBLES];
    x2 = planes[NIBBLES+:NIBBLES];
    x3 = ~planes[0+:NIBBLES];
    c = SELECTS ? second_box : '0;
    x0 ^= c & ~x2;
    t = c ^ (x0 & x1);
    x0 ^= x2 & x3;
    x3 ^= ~x1 & x2;
    x1 ^= x0 & x2;
    x2 ^= x0 & ~x3;
    x0 ^= x1 | x3;
    x3 ^= x1 & x2;
    substitute = {x0, x1 ^ (t & x0), x2 ^ t, x3};
  endfunction

  // The linear layer: each odd nibble gains twice its even partner, which then gains twice that.
  function automatic [4*NIBBLES-1:0] mix(input logic [4*NIBBLES-1:0] planes);
    logic [HALF-1:0] a0, a1, a2, a3, b0, b1, b2, b3;
    {a0, b0, a1, b1, a2, b2, a3, b3} = planes;
    {b0, b1, b2, b3} = {b0, b1, b2, b3} ^ {a1, a2, a3 ^ a0, a0};
    {a0, a1, a2, a3} = {a0, a1, a2, a3} ^ {b1, b2, b3 ^ b0, b0};
    mix = {a0, b0, a1, b1, a2, b2, a3, b3};
  endfunction

  wire [4*NIBBLES-1:0] mixed;

  if (MAPPED) begin : g_mapped
    localparam logic [31:0] A = lut_pin::A, B = lut_pin::B, C = lut_pin::C, D = lut_pin::D;
    localparam logic [31:0] E = lut_pin::E;
    localparam int INPUTS = SELECTS ? 5 : 4;
    localparam logic [4*NIBBLES-1:0] SBOX =
        substitute({NIBBLES'(D), NIBBLES'(C), NIBBLES'(B), NIBBLES'(A)}, NIBBLES'(E));

    wire [4*NIBBLES-1:0] substituted;
    wire [HALF-1:0] a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2, d3;

    for (genvar plane = 0; plane < 4; plane += 2) begin : g_sbox
      lut_row #(
          .WIDTH(NIBBLES),
          .INPUTS(INPUTS),
          .OUTPUTS(2),
          .TABLES({SBOX[(plane+1)*NIBBLES+:32], SBOX[plane*NIBBLES+:32]})
      ) two_planes (
          .operands((INPUTS * NIBBLES)'({selectors, state})),
          .results(substituted[plane*NIBBLES+:2*NIBBLES])
      );
    end

    // Each bit of the even result (c) contains a bit of the odd one (d), so the two share a LUT.
    assign {a0, b0, a1, b1, a2, b2, a3, b3} = substituted;
    lut_row #(.WIDTH(HALF), .INPUTS(3), .OUTPUTS(2), .TABLES({A ^ B ^ C, A ^ B}))
        c3_d0 (.operands({a3, a1, b0}), .results({c3, d0}));
    lut_row #(.WIDTH(HALF), .INPUTS(3), .OUTPUTS(2), .TABLES({A ^ B ^ C, A ^ B}))
        c0_d1 (.operands({a0, a2, b1}), .results({c0, d1}));
    lut_row #(.WIDTH(HALF), .INPUTS(4), .OUTPUTS(2), .TABLES({A ^ B ^ C ^ D, A ^ B ^ C}))
        c1_d2 (.operands({a1, a0, a3, b2}), .results({c1, d2}));
    lut_row #(.WIDTH(HALF), .INPUTS(5), .OUTPUTS(2), .TABLES({A ^ B ^ C ^ D ^ E, A ^ B}))
        c2_d3 (.operands({a2, a1, b0, a0, b3}), .results({c2, d3}));
    assign mixed = {c0, d0, c1, d1, c2, d2, c3, d3};
  end else begin : g_inferred
    assign mixed = mix(substitute(state, selectors));
  end

  jh_permutation #(
      .NIBBLES(NIBBLES)
  ) permutation (
      .state(mixed),
      .permuted(next_state)
  );
endmodule

`default_nettype wire
