`default_nettype none

// MixBytes on one column: the circulant matrix (2 2 3 4 5 3 5 7) over the field of AES.
module groestl_mix_bytes (
    input  wire  [63:0] column,
    output logic [63:0] mixed
);
  // Row i of the result is row i + k of the argument.
  function automatic [63:0] from_row(input logic [63:0] rows, input int k);
    from_row = (rows >> (8 * k)) | (rows << (64 - 8 * k));
  endfunction

  function automatic [63:0] doubled(input logic [63:0] rows);
    logic [63:0] carries;
    carries = (rows >> 7) & {8{8'h01}};
    doubled = ((rows << 1) & {8{8'hfe}}) ^ (carries | carries << 1 | carries << 3 | carries << 4);
  endfunction

  // Sums of the rows whose coefficients contain 4 and 1. That for 2 is the latter, three rows on.
  logic [63:0] fours, ones;

  always_comb begin
    fours = from_row(column, 3) ^ from_row(column, 4) ^ from_row(column, 6) ^ from_row(column, 7);
    ones = from_row(column, 2) ^ from_row(column, 4) ^ from_row(column, 5) ^ from_row(column, 6)
        ^ from_row(column, 7);
    mixed = ones ^ doubled(from_row(ones, 3) ^ doubled(fours));
  end
endmodule

`default_nettype wire
