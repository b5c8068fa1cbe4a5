`default_nettype none

// One adder, one accumulator and five memories.
//
// Every cycle writes the accumulator back to the word of v that the cycle before worked on. The
// accumulator is thus the register that latches need before them, and a stall repeats a write.
module blake_serial_datapath #(
    parameter int MEMORY = blake_serial_pkg::FLIP_FLOPS,
    parameter bit REDUCED = 0
) (
    input  wire         clk,
    input  wire         advance,
    input  wire [31:0]  word_in,
    output logic [31:0] accumulator,

    input  wire         takes_salt, takes_counter, takes_message,
    input  wire [3:0]   word_number, constant_number, state_address,
    input  wire         adds_term, adds_b, reads_chain, renews_chain,
    input  wire [2:0]   operation
);
  // A word that is not valid yet is stored all the same, and overwritten when it is.
  wire [38:0] arriving = {takes_salt, takes_counter, takes_message, word_number, word_in};
  wire [31:0] stored_word;
  wire stores_counter;
  /* verilator lint_off UNUSEDSIGNAL */
  wire stores_salt, stores_message;  // not when REDUCED
  wire [3:0] store_address;
  /* verilator lint_on UNUSEDSIGNAL */

  if (MEMORY == blake_serial_pkg::LATCHES) begin : g_input_register
    logic [38:0] arrived_q;
    always_ff @(posedge clk) arrived_q <= arriving;
    assign {stores_salt, stores_counter, stores_message, store_address, stored_word} = arrived_q;
  end else begin : g_direct_input
    assign {stores_salt, stores_counter, stores_message, store_address, stored_word} = arriving;
  end

  logic [3:0] result_address_q;
  logic holds_chain_q;
  wire [31:0] v, h, m, s, t, constant;
  wire [255:0] iv;

  // Word i of h takes two cycles. The first reads v[8 + i], h and s. The second reads v[i], and has
  // no result to write back, so it gives v[8 + i] its salt or counter for the next block.
  wire [2:0] i = state_address[2:0];
  wire uses_counter = renews_chain && i[2];
  wire uses_salt = reads_chain || (renews_chain && !i[2]);
  wire [31:0] term = (adds_term ? m : '0) ^ (uses_counter ? t : '0) ^ (uses_salt ? s : '0)
      ^ (reads_chain ? h : constant);
  wire [31:0] operand = adds_term || reads_chain ? term : accumulator;

  function automatic [31:0] rotated(input logic [31:0] word, input int number);
    rotated = 32'({word, word} >> blake_pkg::rotation(32, number));
  endfunction

  wire [2:0] iv_from_bottom = ~i;

  always_ff @(posedge clk) begin
    if (advance) begin
      case (operation)
        blake_serial_pkg::ROTATED + 3'd0: accumulator <= rotated(v ^ operand, 0);
        blake_serial_pkg::ROTATED + 3'd1: accumulator <= rotated(v ^ operand, 1);
        blake_serial_pkg::ROTATED + 3'd2: accumulator <= rotated(v ^ operand, 2);
        blake_serial_pkg::ROTATED + 3'd3: accumulator <= rotated(v ^ operand, 3);
        blake_serial_pkg::SUM: accumulator <= v + operand;
        blake_serial_pkg::XOR: accumulator <= v ^ operand;
        default: accumulator <= iv[32*iv_from_bottom+:32];
      endcase
      if (!adds_b) result_address_q <= state_address;
      holds_chain_q <= renews_chain;
    end
  end

  sha2_iv initial_value (.iv);
  blake_constant constants (.index(constant_number), .value(constant));

  blake_serial_memory #(.WORDS(16), .KIND(MEMORY)) state (
      .clk,
      .write(1'b1), .write_address(result_address_q), .write_data(renews_chain ? term : accumulator),
      .read_address(state_address), .read_data(v)
  );
  blake_serial_memory #(.WORDS(8), .KIND(MEMORY)) chain (
      .clk,
      .write(holds_chain_q), .write_address(result_address_q[2:0]), .write_data(accumulator),
      .read_address(i), .read_data(h)
  );
  blake_serial_memory #(.WORDS(2), .KIND(MEMORY)) counter (
      .clk,
      .write(stores_counter), .write_address(store_address[0]), .write_data(stored_word),
      .read_address(i[1]), .read_data(t)
  );

  if (REDUCED) begin : g_reduced
    assign m = word_in;
    assign s = '0;
  end else begin : g_full
    blake_serial_memory #(.WORDS(16), .KIND(MEMORY)) message (
        .clk,
        .write(stores_message), .write_address(store_address), .write_data(stored_word),
        .read_address(word_number), .read_data(m)
    );
    blake_serial_memory #(.WORDS(4), .KIND(MEMORY)) salt (
        .clk,
        .write(stores_salt), .write_address(store_address[1:0]), .write_data(stored_word),
        .read_address(i[1:0]), .read_data(s)
    );
  end
endmodule

`default_nettype wire
