`default_nettype none

// Rotates the key schedule by addressing. An indexed operand names a word of the first subkey;
// this gives the word of the key, the tweak or the table of counters that the current one has there.
module subkey_addresses #(
    parameter bit DECRYPT = 0
) (
    input  wire        clk,
    input  wire        running,
    input  wire        next_subkey,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire  [2:0] bank,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire  [7:0] operand_a, operand_b,  // the top bit says "indexed"
    output logic [6:0] address_a, address_b
);
  localparam logic [1:0] KEY = 1, COUNTER = 3;  // regions of 32 words; the tweak's is between

  // The bank's low bits give the size: 256, 512 or 1024 bits, or 3 for Skein, whose size is bit 2.
  wire is_skein = bank[1:0] == 3;
  wire [1:0] size = is_skein ? {1'b0, bank[2]} : bank[1:0];
  wire backwards = DECRYPT && bank[2] && !is_skein;

  logic [4:0] subkeys_q = '0, key_offset_q = '0, last_key_word_q = '0;
  logic [1:0] tweak_offset_q = '0;

  function automatic [4:0] stepped(input logic [4:0] offset, input logic [4:0] last);
    if (backwards) stepped = offset == 0 ? last : offset - 1'b1;
    else stepped = offset == last ? 0 : offset + 1'b1;
  endfunction

  function automatic [4:0] wrapped(input logic [4:0] index, input logic [4:0] offset,
                                   input logic [4:0] last);
    logic [5:0] sum;
    sum = 6'(index) + 6'(offset);
    wrapped = sum > 6'(last) ? 5'(sum) + ~last : 5'(sum);
  endfunction

  function automatic [6:0] tweak_or_counter(input logic [7:0] operand);
    tweak_or_counter = operand[6:0];
    if (operand[7] && operand[6:5] == COUNTER) tweak_or_counter[4:0] = subkeys_q;
    else if (operand[7]) tweak_or_counter[1:0] = 2'(wrapped(5'(operand[1:0]), 5'(tweak_offset_q), 2));
  endfunction

  always_ff @(posedge clk) begin
    last_key_word_q <= 5'd4 << size;
    if (!running) begin
      {subkeys_q, key_offset_q, tweak_offset_q} <= '0;
    end else if (next_subkey) begin
      subkeys_q <= subkeys_q + 1'b1;
      key_offset_q <= stepped(key_offset_q, last_key_word_q);
      tweak_offset_q <= 2'(stepped(5'(tweak_offset_q), 2));
    end

    // Only port A reads the key, which saves a second modular adder.
    address_a <= operand_a[7:5] == {1'b1, KEY}
        ? {KEY, wrapped(operand_a[4:0], key_offset_q, last_key_word_q)}
        : tweak_or_counter(operand_a);
    address_b <= tweak_or_counter(operand_b);
  end
endmodule

`default_nettype wire
