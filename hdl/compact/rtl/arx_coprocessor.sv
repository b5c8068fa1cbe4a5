`default_nettype none

// The BLAKE and ChaCha coprocessors of At 2014. The ALU is a loop of four registers, so four G
// functions take turns in it, and each operation starts from the result of its G's previous one.
// PIPELINE says where the fourth register is:
//   1: after the rotator's first stage
//   2: in the middle of the adder
//   3: in the feedback path, to match the register file's own output register
module arx_coprocessor #(
    parameter int PIPELINE = 1,
    parameter bit BLAKE32 = 0, BLAKE64 = 0, CHACHA = 0,
    localparam int WIDTH = BLAKE64 ? 64 : 32
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    output wire             in_ready,
    input  wire [1:0]       in_command,
    input  wire [9:0]       in_address,
    input  wire [WIDTH-1:0] in_data,
    output wire             out_valid,
    input  wire             out_ready,
    output wire [WIDTH-1:0] out_data
);
  localparam int IMAGE = microcode::image(PIPELINE, 32'(BLAKE32), 32'(BLAKE64), 32'(CHACHA));

  if (IMAGE < 0) begin : g_illegal
    there_is_no_microcode_for_these_parameters stop_elaboration ();
  end

  /* verilator lint_off UNUSEDSIGNAL */
  wire running, pair;
  wire [2:0] bank;
  wire [WIDTH-1:0] read_b;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [6:0] address_a, address_b;
  wire alone, exclusive, with_carry, will_rotate;
  wire [1:0] turn;
  wire [WIDTH-1:0] read_a, operand, sum, write_back;

  coprocessor_shell #(
      .WIDTH(WIDTH),
      .IMAGE(IMAGE),
      .OUTPUT_REGISTER(PIPELINE == 3)
  ) shell (
      .*,
      .operands({address_b, address_a}),
      .alu_controls({will_rotate, turn, with_carry, exclusive, alone, pair})
  );

  wire is_chacha = CHACHA && bank[2];
  wire is_blake64 = !is_chacha && bank[1];

  if (BLAKE32 || BLAKE64) begin : g_message_xor_constant
    word_select #(
        .WIDTH(WIDTH),
        .EXCLUSIVE(1)
    ) preprocessing (
        .a(read_a), .b(read_b), .use_b(pair), .result(operand)
    );
  end else begin : g_one_operand
    assign operand = read_a;
  end

  logic [WIDTH-1:0] operand_q = '0, feedback_q = '0, sum_q = '0, result_q = '0, late_result_q = '0;

  always_ff @(posedge clk) begin
    operand_q <= operand;
    feedback_q <= alone ? '0 : PIPELINE == 3 ? late_result_q : result_q;
    sum_q <= sum;
    result_q <= write_back;
    late_result_q <= result_q;
  end

  arx_adder #(
      .WIDTH(WIDTH),
      .TWO_LANES(BLAKE32 && BLAKE64),
      .SPLIT(PIPELINE == 2)
  ) adder (
      .*, .a(operand_q), .b(feedback_q), .wide(is_blake64), .result(sum)
  );

  arx_rotator #(
      .WIDTH(WIDTH),
      .BLAKE32(BLAKE32), .BLAKE64(BLAKE64), .CHACHA(CHACHA),
      .REGISTERED(PIPELINE == 1)
  ) rotator (
      .*, .word(sum_q), .rotated(write_back)
  );
endmodule

`default_nettype wire
