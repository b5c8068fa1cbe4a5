`default_nettype none

// AES-128 with one round cut into five stages, and so five blocks in flight. Four stages are the
// S-boxes', of which the last also expands the key. The fifth mixes the columns and adds that key.
module aes_deep (
    input  wire         clk,
    input  wire         rst,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,
    input  wire [127:0] in_key,
    output wire         out_valid,
    input  wire         out_ready,
    output wire [127:0] out_data
);
  localparam int STAGES = 5, SBOXES = 20;
  // The key, and 12 bits for each S-box. Registers that a stage leaves unused are optimised away.
  localparam int WORK = 12 * SBOXES, WIDTH = 128 + WORK;

  function automatic [WORK-1:0] spread(input logic [8*SBOXES-1:0] bytes);
    for (int k = 0; k < SBOXES; k++) spread[12*k+:12] = 12'(bytes[8*k+:8]);
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic [8*SBOXES-1:0] gathered(input logic [WORK-1:0] work);
    for (int k = 0; k < SBOXES; k++) gathered[8*k+:8] = work[12*k+:8];
  endfunction

  wire [STAGES*4-1:0] round_lap;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [STAGES*WIDTH-1:0] round_in, round_out;
  wire [127:0] final_state;

  round_ring #(
      .WIDTH(WIDTH),
      .RESULT_WIDTH(128),
      .ROUNDS(10 * STAGES),
      .UNROLL(STAGES),
      .PIPELINED(1)
  ) ring (
      .*,
      .in_data({in_key, spread(160'({in_data ^ in_key}))}),
      .round_result({STAGES{final_state}})
  );

  wire [8*16-1:0] rcon_by_lap;
  for (genvar lap = 0; lap < 16; lap++) begin : g_lap
    localparam logic [7:0] RCON = aes_pkg::rcon_of(lap);
    assign rcon_by_lap[8*lap+:8] = RCON;
  end

  for (genvar i = 0; i < STAGES; i++) begin : g_stage
    wire [127:0] key = round_in[i*WIDTH+WORK+:128];
    /* verilator lint_off UNUSEDSIGNAL */
    wire [WORK-1:0] work = round_in[i*WIDTH+:WORK];
    /* verilator lint_on UNUSEDSIGNAL */

    if (i < STAGES - 1) begin : g_sboxes
      wire [WORK-1:0] values, next_values;
      if (i == 0) begin : g_shift_rows_rot_word
        for (genvar k = 0; k < 16; k++) begin : g_byte
          assign values[12*k+:12] = work[12*((k+4*(k%4))%16)+:12];
        end
        assign values[12*16+:48] = 48'(spread(160'({key[103:96], key[127:104]})));
      end else begin : g_as_they_are
        assign values = work;
      end
      for (genvar k = 0; k < SBOXES; k++) begin : g_sbox
        aes_tower_sbox #(.STAGE(i)) sbox (.value(values[12*k+:12]), .next_value(next_values[12*k+:12]));
      end
      wire [31:0] key_word = 32'(gathered(next_values) >> 128) ^ 32'(rcon_by_lap[8*round_lap[4*i+:4]+:8]);
      assign round_out[i*WIDTH+:WIDTH] = {i == 3 ? aes_pkg::expand(key, key_word) : key, next_values};
    end else begin : g_mix
      wire [127:0] state = 128'(gathered(work));
      assign final_state = state ^ key;
      assign round_out[i*WIDTH+:WIDTH] = {key, spread(160'({aes_pkg::mix_columns(state) ^ key}))};
    end
  end
endmodule

`default_nettype wire
