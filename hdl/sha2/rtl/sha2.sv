`default_nettype none

// SHA-256 or SHA-512, a round a cycle (docs/cores/sha2.md).
module sha2 #(
    parameter int DIGEST_BITS = 256,
    parameter bit LEAN = 0,  // a word at a time, with no buffers
    localparam int WORD = DIGEST_BITS / 8,
    localparam int PORT_BITS = LEAN ? WORD : 64
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 in_valid,
    output wire                 in_ready,
    input  wire [PORT_BITS-1:0] in_data,
    input  wire                 in_last,
    output wire                 out_valid,
    input  wire                 out_ready,
    output wire [PORT_BITS-1:0] out_data
);
  localparam int ROUNDS = DIGEST_BITS == 256 ? 64 : 80;

  if (DIGEST_BITS != 256 && DIGEST_BITS != 512) begin : g_illegal
    DIGEST_BITS_must_be_256_or_512 stop_elaboration ();
  end

  if (LEAN) begin : g_lean
    sha2_lean #(.WORD(WORD), .ROUNDS(ROUNDS)) hash (.*);
  end else begin : g_buffered
    sha2_buffered #(.WORD(WORD), .ROUNDS(ROUNDS)) hash (.*);
  end
endmodule

`default_nettype wire
