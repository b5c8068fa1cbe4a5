`default_nettype none

// SHA-2 with no wide multiplexer and no wide adder. The host's words go straight into the schedule,
// and four cycles after the rounds add the chaining value, two words at a time.
module sha2_lean #(
    parameter int WORD = 32,
    parameter int ROUNDS = 64
) (
    input  wire            clk,
    input  wire            rst,
    input  wire            in_valid,
    output wire            in_ready,
    input  wire [WORD-1:0] in_data,
    input  wire            in_last,
    output wire            out_valid,
    input  wire            out_ready,
    output wire [WORD-1:0] out_data
);
  function automatic [WORD-1:0] byte_swapped(input logic [WORD-1:0] word);
    for (int k = 0; k < WORD; k += 8) byte_swapped[k+:8] = word[WORD-8-k+:8];
  endfunction

  logic [16*WORD-1:0] window_q;
  logic [8*WORD-1:0] state_q, chain_q;
  logic [WORD-1:0] constant_q, term_q;
  logic [6:0] slot_q;
  logic [2:0] words_out_q;
  logic loads_q, runs_q, last_q, sending_q, restarts_q;
  // Each slot's work reaches the state two cycles later. Bit 0 is the younger.
  logic [1:0] steps_q, adds_q, ends_q;

  wire steps = runs_q || (loads_q && in_valid);
  wire last_slot = slot_q == 7'(ROUNDS + 3);
  wire sent = sending_q && out_ready && &words_out_q;

  wire [WORD-1:0] constant, next_word;
  wire [8*WORD-1:0] iv, after_round;
  sha2_iv #(.WORD(WORD)) initial_value (.iv);
  sha2_constant #(.WORD(WORD)) constants (.round(slot_q[$clog2(ROUNDS)-1:0]), .value(constant));
  sha2_schedule #(.WORD(WORD)) schedule (.window(window_q), .next_word);
  sha2_round #(.WORD(WORD)) round (.state(state_q), .term(term_q), .next_state(after_round));

  // d and h come round to a and e with their words of the chaining value added.
  wire [WORD-1:0] a = state_q[4*WORD+:WORD] + chain_q[4*WORD+:WORD];
  wire [WORD-1:0] e = state_q[0+:WORD] + chain_q[0+:WORD];

  function automatic [8*WORD-1:0] shifted(input logic [8*WORD-1:0] words, input logic [2*WORD-1:0] ae);
    shifted = words >> WORD;
    {shifted[7*WORD+:WORD], shifted[3*WORD+:WORD]} = ae;
  endfunction

  always_ff @(posedge clk) begin
    if (steps) window_q <= {window_q[15*WORD-1:0], loads_q ? byte_swapped(in_data) : next_word};
    constant_q <= constant;
    term_q <= window_q[0+:WORD] + constant_q;
    if (steps_q[1]) state_q <= adds_q[1] ? shifted(state_q, {a, e}) : after_round;
    if (adds_q[1]) chain_q <= shifted(chain_q, {a, e});
    if (restarts_q) {state_q, chain_q} <= {iv, iv};
  end

  wire [2:0] position = ~words_out_q;
  assign in_ready  = loads_q;
  assign out_valid = sending_q;
  assign out_data  = byte_swapped(chain_q[position*WORD+:WORD]);

  always_ff @(posedge clk) begin
    steps_q <= {steps_q[0], steps};
    adds_q <= {adds_q[0], slot_q >= 7'(ROUNDS)};
    ends_q <= {ends_q[0], last_slot && last_q};
    restarts_q <= rst || sent;
    if (steps) slot_q <= last_slot ? '0 : slot_q + 1'b1;
    if (in_valid && in_ready) begin
      last_q <= in_last;
      if (&slot_q[3:0]) {loads_q, runs_q} <= 2'b01;
    end
    if (last_slot) {loads_q, runs_q} <= {!last_q, 1'b0};
    if (ends_q[1]) sending_q <= 1'b1;
    if (out_valid && out_ready) words_out_q <= words_out_q + 1'b1;
    if (sent) {loads_q, sending_q} <= 2'b10;
    if (rst) begin
      {slot_q, words_out_q, runs_q, sending_q, steps_q, adds_q, ends_q} <= '0;
      loads_q <= 1'b1;
    end
  end
endmodule

`default_nettype wire
