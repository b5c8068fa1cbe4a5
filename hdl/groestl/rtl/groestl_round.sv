`default_nettype none

// A round of Grøstl's P or Q after its constant: ShiftBytes, SubBytes and MixBytes.
module groestl_round #(
    parameter int COLUMNS = 8,
    parameter logic [31:0] SHIFTS = 32'h01234567  // a digit for each row, row 0 first
) (
    input  wire [64*COLUMNS-1:0] state,
    output wire [64*COLUMNS-1:0] next_state
);
  for (genvar column = 0; column < COLUMNS; column++) begin : g_column
    wire [63:0] substituted;

    for (genvar row = 0; row < 8; row++) begin : g_row
      localparam int ORIGIN = (column + 32'(SHIFTS[4*(7-row)+:4])) % COLUMNS;
      aes_sbox sbox (
          .value(state[64*ORIGIN+8*row+:8]),
          .substituted(substituted[8*row+:8])
      );
    end

    groestl_mix_bytes mix_bytes (
        .column(substituted),
        .mixed(next_state[64*column+:64])
    );
  end
endmodule

`default_nettype wire
