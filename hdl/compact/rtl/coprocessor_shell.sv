`default_nettype none

// All of a coprocessor but its ALU: the host's port, the register file and the sequencer.
//
// The register file has a bank of 128 words for each algorithm, with its constants in place.
// The host uses port A between programs. A program reads on both ports, and writes on port B.
module coprocessor_shell #(
    parameter int WIDTH = 32,
    parameter int IMAGE = 0,
    parameter bit OUTPUT_REGISTER = 0
) (
    input  wire                           clk,
    input  wire                           rst,
    input  wire                           in_valid,
    output wire                           in_ready,
    input  wire [1:0]                     in_command,
    input  wire [9:0]                     in_address,  // the bank, then the word or the program
    input  wire [WIDTH-1:0]               in_data,
    output wire                           out_valid,
    input  wire                           out_ready,
    output wire [WIDTH-1:0]               out_data,

    output wire [2:0]                     bank,
    output wire                           running,
    output wire [microcode::OPERANDS-1:0] operands,
    output wire [microcode::CONTROLS-3:0] alu_controls,
    input  wire [6:0]                     address_a, address_b,
    output wire [WIDTH-1:0]               read_a, read_b,
    input  wire [WIDTH-1:0]               write_back
);
  localparam logic [1:0] WRITE = 0, READ = 1, RUN = 2;
  localparam int READ_CYCLES = OUTPUT_REGISTER ? 2 : 1;

  logic [3:0] program_q = '0;
  logic [READ_CYCLES-1:0] reading_q = '0;
  /* verilator lint_off UNUSEDSIGNAL */
  wire [microcode::CONTROLS-1:0] controls;
  /* verilator lint_on UNUSEDSIGNAL */

  // An output that is not taken stays in the RAM's own registers, with port A disabled.
  wire advance = !out_valid || out_ready;
  wire accepted = in_valid && in_ready;

  always_ff @(posedge clk) begin
    if (!running) program_q <= {in_address[9:7], in_address[0]};
    if (advance) reading_q <= READ_CYCLES'({reading_q, accepted && in_command == READ});
    if (rst) reading_q <= '0;
  end

  sequencer #(
      .IMAGE(IMAGE)
  ) sequencer (
      .*,
      .start(accepted && in_command == RUN),
      .hold(out_valid),
      .program_number(program_q)
  );

  block_ram #(
      .WIDTH(WIDTH),
      .OUTPUT_REGISTER(OUTPUT_REGISTER),
      .CONTENT(microcode::REGISTERS[IMAGE*65536+:1024*WIDTH])
  ) registers (
      .*,
      .enable_a(advance),
      .write_a(accepted && in_command == WRITE),
      .address_a(running ? {bank, address_a} : in_address),
      .data_a(in_data),
      .enable_b(running),
      .write_b(controls[1]),
      .address_b({bank, address_b}),
      .data_b(write_back)
  );

  assign in_ready = advance && !running;
  assign out_valid = reading_q[READ_CYCLES-1];
  assign out_data = read_a;
  assign bank = program_q[3:1];
  assign alu_controls = controls[microcode::CONTROLS-1:2];
endmodule

`default_nettype wire
