`default_nettype none

// The Keccak sponge. The padding, Keccak's or SHA-3's, is the host's choice.
module keccak #(
    parameter int DIGEST_BITS = 256,
    parameter bit MAPPED = 0,
    parameter int STREAMS = 0,  // in step, a block a transfer; with 0, one behind word-serial ports
    localparam int IN_BITS = STREAMS == 0 ? 64 : 1600 - 2 * DIGEST_BITS,
    localparam int OUT_BITS = STREAMS == 0 ? 64 : DIGEST_BITS
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                in_valid,
    output wire                in_ready,
    input  wire [IN_BITS-1:0]  in_data,
    input  wire                in_last,
    output wire                out_valid,
    input  wire                out_ready,
    output wire [OUT_BITS-1:0] out_data
);
  if (DIGEST_BITS != 256 && DIGEST_BITS != 512) begin : g_illegal
    DIGEST_BITS_must_be_256_or_512 stop_elaboration ();
  end

  if (STREAMS == 0) begin : g_buffered
    keccak_buffered #(.DIGEST_BITS(DIGEST_BITS), .MAPPED(MAPPED)) sponge (.*);
  end else begin : g_lockstep
    keccak_lockstep #(.DIGEST_BITS(DIGEST_BITS), .STREAMS(STREAMS)) sponge (.*);
  end
endmodule

`default_nettype wire
