`default_nettype none

// Fetches the message word and the constant that one adder of one G needs, and holds their XOR.
//
// The compression function is a run of half rounds, four to a round. In slot s this adder serves
// number FIRST + s * STRIDE of them. Past the last one, its term is zero.
module blake_term #(
    parameter int WORD = 32,
    parameter int ROUNDS = 10,
    parameter int SLOTS = 21,
    parameter int FIRST = 0,  // negative if slot 0 fetches nothing that is used
    parameter int STRIDE = 2,
    parameter int COLUMN = 0,
    parameter bit IN_RAM = 0,
    localparam int SLOT_BITS = $clog2(SLOTS)
) (
    input  wire                 clk,
    input  wire                 fetches,
    input  wire [SLOT_BITS-1:0] slot,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [16*WORD-1:0]   message,
    // In its place with IN_RAM: each word as it arrives, and which of the two blocks to read.
    input  wire                 writes,
    input  wire [4:0]           write_address,
    input  wire [WORD-1:0]      written,
    input  wire                 bank,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic [WORD-1:0]     term
);
  localparam int TABLE_BITS = 4 << SLOT_BITS;
  localparam bit OVERRUNS = FIRST + (SLOTS - 1) * STRIDE >= 4 * ROUNDS;

  // For each slot, the number of the message word, or of the constant that it is paired with.
  function automatic [TABLE_BITS-1:0] schedule(input logic of_constants);
    int half;
    logic [2:0] g;
    for (int s = 0; s < TABLE_BITS / 4; s++) begin
      // Where nothing is needed, a slot repeats an entry, which adds no input to the multiplexer.
      half = FIRST + s * STRIDE;
      if (half < 0 || half >= 4 * ROUNDS) half = (FIRST + STRIDE) % STRIDE;
      g = 3'(half[1] ? 7 - COLUMN : COLUMN);
      schedule[4*s+:4] = blake_pkg::sigma(4'(half / 4 % 10), {g, half[0] ^ of_constants});
    end
  endfunction

  localparam logic [TABLE_BITS-1:0] WORD_SCHEDULE = schedule(1'b0);
  localparam logic [TABLE_BITS-1:0] CONSTANT_SCHEDULE = schedule(1'b1);

  // The words that this adder ever needs, in order from bit 0, with their count above them.
  function automatic [95:0] distinct(input logic [TABLE_BITS-1:0] numbers);
    logic [15:0] seen;
    int count;
    distinct = '0;
    seen = '0;
    count = 0;
    for (int s = 0; s < SLOTS; s++) begin
      if (!seen[numbers[4*s+:4]]) begin
        distinct[4*count+:4] = numbers[4*s+:4];
        count++;
      end
      seen = seen | 16'b1 << numbers[4*s+:4];
    end
    distinct[95:64] = count;
  endfunction

  localparam logic [95:0] NEEDED = distinct(WORD_SCHEDULE);
  localparam int COUNT = NEEDED[95:64];

  wire [3:0] word_number = WORD_SCHEDULE[4*slot+:4];
  wire [WORD-1:0] constant, next_term;

  if (IN_RAM) begin : g_ram
    logic [WORD-1:0] words[32];
    always_ff @(posedge clk) if (writes) words[write_address] <= written;
    assign next_term = words[{bank, word_number}] ^ constant;
  end else begin : g_registers
    wire [COUNT-1:0] selects;
    wire [COUNT*WORD-1:0] words;
    for (genvar i = 0; i < COUNT; i++) begin : g_needed
      localparam logic [3:0] NUMBER = NEEDED[4*i+:4];
      assign selects[i] = word_number == NUMBER;
      assign words[WORD*i+:WORD] = message[WORD*(15-32'(NUMBER))+:WORD];
    end

    one_hot_select #(
        .WORD(WORD),
        .COUNT(COUNT)
    ) select (
        .*,
        .mask(constant),
        .masked(next_term)
    );
  end

  blake_constant #(
      .WORD(WORD)
  ) constants (
      .index(CONSTANT_SCHEDULE[4*slot+:4]),
      .value(constant)
  );

  always_ff @(posedge clk) begin
    if (fetches) term <= next_term;
    if (OVERRUNS && slot == SLOT_BITS'(SLOTS - 1)) term <= '0;
  end
endmodule

`default_nettype wire
