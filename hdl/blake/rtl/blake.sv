`default_nettype none

// BLAKE with four or eight G functions, behind the word-serial interface (docs/cores/blake.md).
module blake #(
    parameter int DIGEST_BITS = 256,
    parameter int G = 4,            // eight: half the cycles, on twice the path
    parameter bit RESCHEDULED = 0,  // one adder fewer on the critical path
    parameter bit ROUND2 = 0,       // the competition's second-round version, with fewer rounds
    parameter bit IN_RAM = 0,       // the message in LUT-RAM, not behind multiplexers
    localparam int WORD = DIGEST_BITS / 8,
    localparam int PORT_BITS = IN_RAM ? WORD : DIGEST_BITS == 512 && G == 8 ? 128 : 64
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 in_valid,
    output wire                 in_ready,
    input  wire [PORT_BITS-1:0] in_data,
    input  wire                 in_last,
    input  wire [4*WORD-1:0]    in_salt,
    input  wire [2*WORD-1:0]    in_counter,
    output wire                 out_valid,
    input  wire                 out_ready,
    output wire [PORT_BITS-1:0] out_data
);
  localparam int ROUNDS = DIGEST_BITS == 256 ? (ROUND2 ? 10 : 14) : (ROUND2 ? 14 : 16);

  if (DIGEST_BITS != 256 && DIGEST_BITS != 512) begin : g_illegal
    DIGEST_BITS_must_be_256_or_512 stop_elaboration ();
  end

  wire block_valid, block_ready, block_first, block_last, digest_valid, digest_ready;
  wire [16*WORD-1:0] block;
  wire [4*WORD-1:0] salt;
  wire [2*WORD-1:0] counter;
  wire [DIGEST_BITS-1:0] digest;

  hash_interface #(
      .WORD_BITS(PORT_BITS),
      .BLOCK_BITS(16 * WORD),
      .DIGEST_BITS(DIGEST_BITS),
      .SIDE_BITS(6 * WORD),
      .BIG_ENDIAN(1)
  ) ports (
      .*,
      .in_side({in_salt, in_counter}),
      .block_side({salt, counter})
  );

  wire [WORD-1:0] word_in;
  for (genvar k = 0; k < WORD; k += 8) begin : g_byte
    assign word_in[k+:8] = in_data[WORD-8-k+:8];
  end

  // Both round-2 forms keep Henzen's cycle for finalisation, so they differ by rescheduling alone.
  blake_compressor #(
      .WORD(WORD),
      .ROUNDS(ROUNDS),
      .G(G),
      .RESCHEDULED(RESCHEDULED),
      .FOLDED(!ROUND2 && !RESCHEDULED),
      .IN_RAM(IN_RAM)
  ) compressor (
      .*,
      .writes(in_valid && in_ready),
      .written(word_in)
  );
endmodule

`default_nettype wire
