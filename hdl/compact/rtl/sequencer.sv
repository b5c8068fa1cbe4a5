`default_nettype none

// Plays a program from the instruction memory, and expands each word's compressed control bits.
//
// Programs have no branches. They share stretches of the memory: a word's jump bit ends a stretch
// two words later, and a table gives, for each program, where its next stretch starts.
module sequencer #(
    parameter int IMAGE = 0  // which variant's microcode
) (
    input  wire                           clk,
    input  wire                           rst,
    input  wire                           start,
    input  wire                           hold,     // keeps a started program from its first word
    input  wire [3:0]                     program_number,
    output wire                           running,
    output wire [microcode::OPERANDS-1:0] operands, // addresses and the like, straight from the word
    output wire [microcode::CONTROLS-1:0] controls  // a cycle after their word; bit 0 is "stop"
);
  localparam int OPERANDS = microcode::OPERANDS, CONTROLS = microcode::CONTROLS;
  localparam int STEP_BITS = microcode::STEP_BITS, PATTERN_BITS = microcode::PATTERN_BITS;
  localparam int TARGETS = 2 ** (4 + STEP_BITS), PATTERNS = 2 ** PATTERN_BITS;

  logic running_q = 1'b0;
  logic [3:0] filling_q = '0;  // the start, on its way through the table, the counter and the RAM
  logic [STEP_BITS-1:0] step_q = '0;
  logic [9:0] target_q = '0, counter_q = '0;
  logic [CONTROLS-1:0] controls_q = '0;

  /* verilator lint_off UNUSEDSIGNAL */
  wire [31:0] word;
  /* verilator lint_on UNUSEDSIGNAL */
  wire word_is_live = running_q && filling_q[3];
  wire jump = word_is_live ? word[31] : filling_q[0] && !filling_q[1];
  wire [9:0] target;
  wire [CONTROLS-1:0] expanded;

  /* verilator lint_off PINCONNECTEMPTY */
  block_ram #(
      .WIDTH(32),
      .OUTPUT_REGISTER(1),
      .CONTENT(microcode::CODE[IMAGE*32768+:32768])
  ) instructions (
      .clk,
      .enable_a(1'b1), .write_a(1'b0), .address_a(counter_q), .data_a(32'b0), .read_a(word),
      .enable_b(1'b0), .write_b(1'b0), .address_b(10'b0), .data_b(32'b0), .read_b()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  for (genvar i = 0; i < 10; i++) begin : g_target
    wire [TARGETS-1:0] truth_table = microcode::TARGETS[(IMAGE*10+i)*TARGETS+:TARGETS];
    assign target[i] = truth_table[{program_number, step_q}];
  end

  for (genvar i = 0; i < CONTROLS; i++) begin : g_control
    wire [PATTERNS-1:0] truth_table = microcode::PATTERNS[(IMAGE*CONTROLS+i)*PATTERNS+:PATTERNS];
    assign expanded[i] = truth_table[word[OPERANDS+:PATTERN_BITS]];
  end

  always_ff @(posedge clk) begin
    running_q <= !rst && (start || (running_q && !controls_q[0]));
    filling_q <= running_q ? {filling_q[2:0], !hold} : '0;
    if (!running_q) step_q <= '0;
    else if (jump) step_q <= step_q + 1'b1;
    target_q <= target;
    counter_q <= jump ? target_q : counter_q + 1'b1;
    controls_q <= word_is_live ? expanded : '0;
  end

  assign running = running_q;
  assign operands = word[OPERANDS-1:0];
  assign controls = controls_q;
endmodule

`default_nettype wire
