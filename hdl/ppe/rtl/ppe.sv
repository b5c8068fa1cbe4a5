`default_nettype none

// El-Hadedy 2015's programmable processing element. docs/cores/ppe.md has the instruction set.
//
// An instruction passes five stages: 1 read port B, 2 and 3 rotate (3 also reads port A),
// 4 the ALU, 5 write and output. Nothing checks for a word that is read before it is written:
// the compiler keeps the distances, and a wait for the host only lengthens them.
module ppe (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire        in_has_instruction,
    input  wire [33:0] in_instruction,
    input  wire        in_has_data,
    input  wire [63:0] in_data,
    output logic       out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data
);
  localparam logic [1:0] HOLD = 0, SUBTRACT = 2, XOR = 3;
  localparam logic [1:0] INPUT = 3;

  wire advance = !out_valid || out_ready;

  // Stage 1. An instruction waits here for its data word, while those before it go on.
  wire [33:0] instruction;
  wire takes_data, has_room;
  logic [63:0] data;
  logic has_data;

  wire [5:0] address_b, address_a, address_w, amount;
  wire [1:0] second, lanes, operation, first;
  wire writes, outputs;
  assign {outputs, writes, first, operation, lanes, second, amount, address_w, address_a,
          address_b} = instruction;

  wire issues = advance && (has_data || !takes_data);
  wire data_leaves = !has_data || (advance && takes_data);
  assign in_ready = (has_room || !in_has_instruction) && (data_leaves || !in_has_data);

  // takes_data is decoded on the way in, since the handshake has no time for it.
  ppe_instruction_memory #(
      .WIDTH(35)
  ) instructions (
      .clk, .rst, .has_room,
      .refill(in_valid && in_ready && in_has_instruction),
      .refilled({in_instruction[25:24] == INPUT, in_instruction}),
      .instruction({takes_data, instruction}),
      .next(issues)
  );

  always_ff @(posedge clk) begin
    if (data_leaves) data <= in_data;
    if (rst) has_data <= 1'b0;
    else if (data_leaves) has_data <= in_valid && in_ready && in_has_data;
  end

  // A name's number is the stage that reads it.
  logic [63:0] port_b_2, data_2, data_3, port_a_4;
  logic [5:0] address_a_2, address_a_3, address_w_2, address_w_3, address_w_4, address_w_5;
  logic [5:0] amount_2;
  logic [1:0] second_2, lanes_2, lanes_3, first_2, first_3, operation_2;
  logic subtracts_3, exclusive_3, from_accumulator_4;
  logic [4:2] computing, outputting;
  logic [5:2] writing;

  (* ram_style = "distributed" *) logic [63:0] coefficients[64];
  wire [63:0] turned_3, accumulator;

  always_ff @(posedge clk) begin
    if (writing[5]) coefficients[address_w_5] <= accumulator;

    if (advance) begin
      port_b_2 <= coefficients[address_b];
      {data_2, address_a_2, address_w_2, amount_2} <= {data, address_a, address_w, amount};
      {second_2, lanes_2, first_2, operation_2} <= {second, lanes, first, operation};

      data_3 <= second_2 == INPUT ? data_2 : '0;
      {address_a_3, address_w_3, lanes_3, first_3} <= {address_a_2, address_w_2, lanes_2, first_2};
      {subtracts_3, exclusive_3} <= {operation_2 == SUBTRACT, operation_2 == XOR};

      port_a_4 <= first_3[1] ? '0 : coefficients[address_a_3];
      {address_w_4, from_accumulator_4} <= {address_w_3, first_3[0]};

      address_w_5 <= address_w_4;
    end

    if (rst) begin
      {computing, writing, outputting, out_valid} <= '0;
    end else if (advance) begin
      computing <= {computing[3:2], issues && operation != HOLD};
      writing <= {writing[4:2], issues && writes};
      {out_valid, outputting} <= {outputting, issues && outputs};
    end
  end

  // For an input, the rotator drops every bit.
  ppe_rotator rotator (
      .clk, .advance,
      .word(port_b_2), .lanes(lanes_2), .amount(amount_2),
      .drops_wrapped(second_2[0]), .drops_unwrapped(second_2[1]),
      .turned(turned_3)
  );

  ppe_alu alu (
      .clk, .advance, .accumulator,
      .second(turned_3 | data_3), .lanes(lanes_3),
      .subtracts(subtracts_3), .exclusive(exclusive_3),
      .port_a(port_a_4), .from_accumulator(from_accumulator_4), .computes(computing[4])
  );

  assign out_data = accumulator;
endmodule

`default_nettype wire
