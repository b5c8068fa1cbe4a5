`default_nettype none

// BLAKE-32 on one adder, in 816 cycles a block (docs/cores/blake-serial.md).
module blake_serial #(
    parameter int MEMORY = blake_serial_pkg::FLIP_FLOPS,
    parameter bit REDUCED = 0  // no salt, and the host keeps the message
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [31:0]  in_data,
    input  wire         in_last,
    output wire [3:0]   word_number,  // which word of the block, when the core is ready for one
    output logic        out_valid,
    input  wire         out_ready,
    output wire [31:0]  out_data
);
  // BLAKE's words are big-endian, and byte k of a port is at bit 8k.
  function automatic [31:0] bytes_reversed(input logic [31:0] word);
    bytes_reversed = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  wire takes_salt, takes_counter, takes_message, gives_digest;
  wire adds_term, adds_b, reads_chain, renews_chain;
  wire [3:0] constant_number, state_address;
  wire [2:0] operation;
  wire [31:0] accumulator;

  wire takes = takes_salt || takes_counter || takes_message;
  wire accumulator_free = !out_valid || out_ready;
  wire advance = accumulator_free && (in_valid || !takes);

  assign in_ready = takes && accumulator_free;
  assign out_data = bytes_reversed(accumulator);

  always_ff @(posedge clk) begin
    if (accumulator_free) out_valid <= gives_digest;
    if (rst) out_valid <= 1'b0;
  end

  blake_serial_control #(.REDUCED(REDUCED)) control (.*);
  blake_serial_datapath #(
      .MEMORY(MEMORY),
      .REDUCED(REDUCED)
  ) datapath (
      .*,
      .word_in(bytes_reversed(in_data))
  );
endmodule

`default_nettype wire
