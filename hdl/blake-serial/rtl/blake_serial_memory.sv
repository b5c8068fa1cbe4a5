`default_nettype none

// A memory of 32-bit words, with one write port and one read port that answers at once.
// A word can be read from the cycle after its write; a read in the same cycle is undefined.
//
// A latch is open while the clock is low, and closes on the rising edge, before any register can
// change. Its write port must therefore be driven by registers, and its enable and address must
// settle while the clock is high.
module blake_serial_memory #(
    parameter int WORDS = 16,
    parameter int KIND = blake_serial_pkg::FLIP_FLOPS,
    localparam int ADDRESS_BITS = $clog2(WORDS)
) (
    input  wire                    clk,
    input  wire                    write,
    input  wire [ADDRESS_BITS-1:0] write_address,
    input  wire [31:0]             write_data,
    input  wire [ADDRESS_BITS-1:0] read_address,
    output wire [31:0]             read_data
);
  if (KIND == blake_serial_pkg::FLIP_FLOPS) begin : g_flip_flops
    (* ram_style = "registers" *) logic [31:0] words_q[WORDS];
    always_ff @(posedge clk) if (write) words_q[write_address] <= write_data;
    assign read_data = words_q[read_address];
  end else if (KIND == blake_serial_pkg::RAM) begin : g_ram
    logic [31:0] words_q[WORDS];
    always_ff @(posedge clk) if (write) words_q[write_address] <= write_data;
    assign read_data = words_q[read_address];
  end else if (KIND == blake_serial_pkg::LATCHES) begin : g_latches
    wire [WORDS-1:0] chosen = WORDS'(write) << write_address;
    wire [WORDS-1:0] gated_clocks = clk ? '0 : chosen;
    wire [32*WORDS-1:0] words;
    for (genvar i = 0; i < WORDS; i++) begin : g_word
      wire gated_clock = gated_clocks[i];
      logic [31:0] word_q;
      always_latch if (gated_clock) word_q = write_data;
      assign words[32*i+:32] = word_q;
    end
    assign read_data = words[32*read_address+:32];
  end else begin : g_illegal
    KIND_must_be_0_1_or_2 stop_elaboration ();
  end
endmodule

`default_nettype wire
