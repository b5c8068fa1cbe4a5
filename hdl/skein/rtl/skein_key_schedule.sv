`default_nettype none

// Threefish-512's subkeys, from a key and a tweak that each turn by one word a step, and the
// tweaks of Skein's message and output blocks. Word i starts at bit 64i.
module skein_key_schedule #(
    parameter int DIGEST_BITS = 256,
    parameter logic [511:0] IV = '0
) (
    input  wire                   clk,
    input  wire                   restart,
    input  wire                   advance,
    input  wire                   boundary,
    input  wire [4:0]             next_step,
    input  wire                   next_is_final,
    input  wire                   block_first,
    input  wire                   block_last,
    input  wire [6:0]             block_bytes,
    input  wire [511:0]           chain,  // at a boundary, the next block's key
    output wire [511:0]           subkey,
    output wire [DIGEST_BITS-1:0] digest
);
  localparam logic [63:0] C240 = 64'h1bd11bdaa9fc1a22;
  localparam logic [5:0] MESSAGE = 6'd48, OUTPUT = 6'd63;
  localparam logic [127:0] OUTPUT_TWEAK = {2'b11, OUTPUT, 120'd8};

  // The nine key words XOR to C240, so the one that is out of use needs no register.
  function automatic [63:0] ninth_word(input logic [511:0] key);
    ninth_word = C240;
    for (int at = 0; at < 512; at += 64) ninth_word ^= key[at+:64];
  endfunction

  logic [511:0] key_q;
  logic [127:0] tweak_q;
  logic [4:0] step_q;

  wire [511:0] key_d = boundary ? chain : {ninth_word(key_q), key_q[511:64]};
  wire [127:0] turned_tweak = {tweak_q[63:0] ^ tweak_q[127:64], tweak_q[127:64]};
  // Eighteen turns of three words bring the tweak back, so it serves as the byte counter too.
  wire [95:0] position = tweak_q[95:0] + 96'(block_bytes);
  wire [127:0] message_tweak = {block_last, block_first, MESSAGE, 24'b0, position};

  always_ff @(posedge clk) begin
    if (advance) begin
      key_q <= key_d;
      tweak_q <= boundary ? message_tweak : turned_tweak;
      step_q <= next_step;
    end
    if (boundary && next_is_final) tweak_q <= OUTPUT_TWEAK;
    if (restart) begin
      key_q <= IV;
      tweak_q <= '0;
      step_q <= '0;
    end
  end

  assign subkey = {
    key_q[448+:64] + 64'(step_q),
    key_q[384+:64] + tweak_q[64+:64],
    key_q[320+:64] + tweak_q[0+:64],
    key_q[319:0]
  };
  // Taken behind the multiplexer, so that the XOR that makes `chain` needs no LUT of its own.
  assign digest = key_d[DIGEST_BITS-1:0];
endmodule

`default_nettype wire
