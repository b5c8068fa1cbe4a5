`default_nettype none

// JH at one round a cycle. The state is kept in the bit order of the chaining value (see jh_round),
// so the specification's grouping and de-grouping do not appear.
module jh #(
    parameter int DIGEST_BITS = 256,
    parameter bit MAPPED = 0
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [63:0] in_data,
    input  wire        in_last,
    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data
);
  // The states that round 0 turns into the initial values, which an idle core thus has ready.
  localparam logic [1023:0] BEFORE_IV_256 = {
    256'hd7ecd41b97c9166054c60c5a7bcc0fc6bfdbbc21c743dc7bc12e0cd2ef536344,
    256'h0ace36fd8900bbd4c74390623af759f4557749a6d9f0873eb67c99734b5a1148,
    256'h4415e08645e6c5d3c1db7d57bab6027db1eb1dfb8f7352ad1163c981f7f9da66,
    256'hc133fcd83bfa27371b387d53b0659849c0a63b5caf5af91e12bacaa45dde2e10
  };
  localparam logic [1023:0] BEFORE_IV_512 = {
    256'hf8c591a10e695e50d019f7f38ea8662c30ff629fe3017d77bb6fa58cba7f6663,
    256'had0db8babf129743b9eb5e098700d52b168a4454d16e0797e0a55f38a5fca4b1,
    256'hf62495dd575d81428736067eb456551103374581c0ff709e9eb7539c8b1e0eb9,
    256'ha5a2c6bad086a79c69a5fbf2d577f0b73fb53acbb45a2de2d4bf8942c9ab7a38
  };

  if (DIGEST_BITS != 256 && DIGEST_BITS != 512) begin : g_illegal
    DIGEST_BITS_must_be_256_or_512 stop_elaboration ();
  end

  wire block_valid, block_ready, block_last, digest_valid, digest_ready;
  wire restart, advance, boundary;
  wire unused_first, unused_side, unused_final;
  wire [5:0] unused_step;
  wire [511:0] block;
  wire [255:0] selectors;
  wire [1023:0] permuted, state_d;
  logic [511:0] block_q;
  logic [1023:0] state_q;

  hash_interface #(
      .DIGEST_BITS(DIGEST_BITS),
      .BIG_ENDIAN(1)
  ) host (
      .*,
      .in_side(1'b0),
      .block_first(unused_first),
      .block_side(unused_side),
      .digest(state_d[DIGEST_BITS-1:0])
  );

  hash_sequencer #(
      .STEPS(42)
  ) sequencer (
      .*,
      .next_step(unused_step),
      .next_is_final(unused_final)
  );

  jh_round_constant #(
      .MAPPED(MAPPED)
  ) constants (
      .clk,
      .rewind(restart || (advance && boundary)),
      .advance,
      .selectors
  );

  jh_round #(
      .MAPPED(MAPPED)
  ) round (
      .state(state_q),
      .selectors,
      .next_state(permuted)
  );

  // At a boundary the block that ends goes into the second half, and the next into the first.
  if (MAPPED) begin : g_mapped
    localparam logic [31:0] A = lut_pin::A, B = lut_pin::B, C = lut_pin::C, D = lut_pin::D;
    localparam logic [31:0] E = lut_pin::E;
    lut_row #(
        .WIDTH(512),
        .OUTPUTS(2),
        .TABLES({B ^ (D & E), A ^ (C & E)})
    ) add_blocks (
        .operands({{512{boundary}}, block, block_q, permuted}),
        .results(state_d)
    );
  end else begin : g_inferred
    assign state_d = permuted ^ (boundary ? {block, block_q} : '0);
  end

  always_ff @(posedge clk) begin
    if (restart) begin
      state_q <= DIGEST_BITS == 256 ? BEFORE_IV_256 : BEFORE_IV_512;
      block_q <= '0;
    end else if (advance) begin
      state_q <= state_d;
      if (boundary) block_q <= block;
    end
  end
endmodule

`default_nettype wire
