`default_nettype none

// The Keccak round constant of round FIRST + STRIDE * index, as keccak_round takes it.
module keccak_round_constant #(
    parameter int RC_BITS = 7,
    parameter int INDEX_WIDTH = 5,
    parameter int FIRST = 0,
    parameter int STRIDE = 1
) (
    input  wire [INDEX_WIDTH-1:0] index,
    output wire [RC_BITS-1:0]     round_constant
);
  // The standard's LFSR, x^8 + x^6 + x^5 + x^4 + 1, gives seven bits a round and repeats after 255.
  function automatic [254:0] lfsr_output(input logic [7:0] seed);
    logic [7:0] lfsr;
    lfsr = seed;
    for (int t = 0; t < 255; t++) begin
      lfsr_output[t] = lfsr[0];
      lfsr = (lfsr << 1) ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
  endfunction

  localparam logic [254:0] SEQUENCE = lfsr_output(8'h01);

  for (genvar j = 0; j < RC_BITS; j++) begin : g_bit
    wire [2**INDEX_WIDTH-1:0] by_index;
    for (genvar i = 0; i < 2 ** INDEX_WIDTH; i++) begin : g_index
      assign by_index[i] = SEQUENCE[(7*(FIRST+STRIDE*i)+j)%255];
    end
    assign round_constant[j] = by_index[index];
  end
endmodule

`default_nettype wire
