`default_nettype none

// Skein-512 at a subkey and four rounds a cycle. The nineteenth step adds only the last subkey.
module skein #(
    parameter int DIGEST_BITS = 256,
    parameter bit MAPPED = 0
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [63:0] in_data,
    input  wire        in_last,
    input  wire [6:0]  in_bytes,  // how many of the block's bytes are message, not padding
    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data
);
  // The chaining values after the configuration block, with word 0 at bit 0.
  localparam logic [511:0] IV_256 = {
    256'h3eedba1833edfc13c36fbaf9393ad185e7a436cdc4746251ec06025e74dd7683,
    256'h2a2767a4ae9b94db55aea0614f816e6fe83590301a79a9ebccd044a12fdb3e13
  };
  localparam logic [511:0] IV_512 = {
    256'hae18a40b660fcc33991112c71a75b523eabe394ca9d5c3f45db62599df6ca7b0,
    256'h9a255629ff352cb18fd1934127c79bce0d95de399746df034903adff749c51ce
  };

  if (DIGEST_BITS != 256 && DIGEST_BITS != 512) begin : g_illegal
    DIGEST_BITS_must_be_256_or_512 stop_elaboration ();
  end

  wire block_valid, block_ready, block_first, block_last, digest_valid, digest_ready;
  wire restart, advance, boundary, next_is_final;
  wire [4:0] next_step;
  wire [6:0] block_bytes;
  wire [511:0] block, subkey, mixed, state_d;
  wire [DIGEST_BITS-1:0] digest;
  logic [511:0] keyed, state_q, block_q;

  hash_interface #(
      .DIGEST_BITS(DIGEST_BITS),
      .SIDE_BITS(7)
  ) host (
      .*,
      .in_side(in_bytes),
      .block_side(block_bytes)
  );

  hash_sequencer #(
      .STEPS(19),
      .FINAL_PASS(1)
  ) sequencer (
      .*
  );

  skein_key_schedule #(
      .DIGEST_BITS(DIGEST_BITS),
      .IV(DIGEST_BITS == 256 ? IV_256 : IV_512)
  ) key_schedule (
      .*,
      .chain(keyed ^ block_q)
  );

  always_comb begin
    for (int at = 0; at < 512; at += 64) keyed[at+:64] = state_q[at+:64] + subkey[at+:64];
  end

  skein_four_rounds #(
      .MAPPED(MAPPED)
  ) rounds (
      .state(keyed),
      .odd_step(!next_step[0]),
      .next_state(mixed)
  );

  if (MAPPED) begin : g_mapped
    localparam logic [31:0] A = lut_pin::A, B = lut_pin::B, C = lut_pin::C, D = lut_pin::D;
    localparam logic [31:0] E = lut_pin::E;
    lut_row #(
        .WIDTH(256),
        .OUTPUTS(2),
        .TABLES({(E & D) | (~E & B), (E & C) | (~E & A)})
    ) load (
        .operands({{256{boundary}}, block, mixed}),
        .results(state_d)
    );
  end else begin : g_inferred
    assign state_d = boundary ? block : mixed;
  end

  // The output transform hashes a block of zeros. Zeros also make an idle core's chain its key.
  always_ff @(posedge clk) begin
    if (restart || (boundary && next_is_final)) begin
      state_q <= '0;
      block_q <= '0;
    end else if (advance) begin
      state_q <= state_d;
      if (boundary) block_q <= block;
    end
  end
endmodule

`default_nettype wire
