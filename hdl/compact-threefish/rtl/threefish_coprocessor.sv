`default_nettype none

// The Threefish and Skein coprocessors of At 2014. A Mix takes two cycles of the one operator:
//   encrypting  x + y, while x is rotated;   then that sum ^ the rotated x
//   decrypting  x ^ y is rotated back;       then x - the rotated word
module threefish_coprocessor #(
    parameter bit DECRYPT = 0,
    parameter bit SKEIN = 0
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [1:0]  in_command,
    input  wire [9:0]  in_address,
    input  wire [63:0] in_data,
    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data
);
  wire running, next_subkey, load_x, load_y, exclusive, subtract, unmixed;
  /* verilator lint_off UNUSEDSIGNAL */
  wire unmix;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [1:0] x_from, y_from;
  wire [2:0] bank;
  wire [5:0] distance;
  wire [6:0] address_a, address_b;
  wire [7:0] operand_a, operand_b;
  wire [63:0] read_a, read_b, next_x, next_y, sum, to_rotate;

  logic [5:0] distance_q = '0;
  logic [63:0] x_q = '0, y_q = '0, sum_q = '0, rotated_q = '0, write_back = '0;

  coprocessor_shell #(
      .WIDTH(64),
      .IMAGE(microcode::image(32'(DECRYPT), 32'(SKEIN)))
  ) shell (
      .*,
      .operands({distance, operand_b, operand_a}),
      .alu_controls({
        unmixed, unmix, subtract, exclusive, y_from, load_y, x_from, load_x, next_subkey
      })
  );

  subkey_addresses #(.DECRYPT(DECRYPT)) addresses (.*);

  // A result can be an operand one or two cycles after it was made, or from the register file.
  wire [63:0] result = unmixed ? rotated_q : sum_q;

  one_of_four x_source (
      .word_0(read_a), .word_1(read_b), .word_2(result), .word_3(write_back),
      .index(x_from), .chosen(next_x)
  );
  one_of_four y_source (
      .word_0(read_a), .word_1(read_b), .word_2(result), .word_3(write_back),
      .index(y_from), .chosen(next_y)
  );

  for (genvar level = 0; level < 3; level++) begin : g_rotate
    localparam int UNIT = 4 ** level;
    wire [63:0] entering, leaving;
    if (level == 0) begin : g_first
      assign entering = to_rotate;
    end else begin : g_later
      assign entering = g_rotate[level-1].leaving;
    end

    one_of_four by_units (
        .word_0(entering),
        .word_1({entering[63-UNIT:0], entering[63-:UNIT]}),
        .word_2({entering[63-2*UNIT:0], entering[63-:2*UNIT]}),
        .word_3({entering[63-3*UNIT:0], entering[63-:3*UNIT]}),
        .index(distance_q[2*level+:2]),
        .chosen(leaving)
    );
  end

  if (DECRYPT) begin : g_decrypt
    word_select #(
        .WIDTH(64),
        .EXCLUSIVE(1)
    ) before_rotation (
        .a(x_q), .b(y_q), .use_b(unmix), .result(to_rotate)
    );
  end else begin : g_encrypt
    assign to_rotate = x_q;
  end

  wire [63:0] term = unmixed ? rotated_q : y_q;

  /* verilator lint_off PINCONNECTEMPTY */
  add_xor #(
      .WIDTH(64),
      .SAME_OPERANDS(0)
  ) operator (
      .a(x_q), .b(subtract ? ~term : term), .carry_in(subtract),
      .x(sum_q), .y(rotated_q), .exclusive, .result(sum), .carry_out()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  always_ff @(posedge clk) begin
    if (load_x) x_q <= next_x;
    if (load_y) y_q <= next_y;
    distance_q <= distance;
    rotated_q <= g_rotate[2].leaving;
    sum_q <= sum;
    write_back <= result;
  end
endmodule

`default_nettype wire
