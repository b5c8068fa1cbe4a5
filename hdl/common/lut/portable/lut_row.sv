`default_nettype none

// One or two bitwise functions of up to five words: the unit of mapping by hand. Each family's
// form places the same truth tables in its own primitives; this one has none, and defines the cell.
//
// Operand A (see lut_pin) is the lowest word of `operands`. Each word of `results` is given by
// the table at the same place in TABLES.
module lut_row #(
    parameter int WIDTH = 1,
    parameter int INPUTS = 5,
    parameter int OUTPUTS = 1,
    parameter logic [32*OUTPUTS-1:0] TABLES = '0
) (
    input  wire  [INPUTS*WIDTH-1:0]  operands,
    output logic [OUTPUTS*WIDTH-1:0] results
);
  // The table as an XOR of products: bit n stands for the product of the operands in the set n.
  // These functions have far fewer such terms than true rows, so they simulate faster this way.
  function automatic [32*OUTPUTS-1:0] normal_form(input logic [32*OUTPUTS-1:0] tables);
    normal_form = tables;
    for (int pin = 0; pin < 5; pin++) begin
      for (int row = 0; row < 32 * OUTPUTS; row++) begin
        if (row[pin]) normal_form[row] = normal_form[row] ^ normal_form[row-(1<<pin)];
      end
    end
  endfunction

  localparam logic [32*OUTPUTS-1:0] TERMS = normal_form(TABLES);

  function automatic [WIDTH-1:0] sum(
      input logic [31:0] terms, input logic [INPUTS*WIDTH-1:0] words
  );
    logic [WIDTH-1:0] product;
    sum = '0;
    for (int n = 0; n < 1 << INPUTS; n++) begin
      if (terms[n]) begin
        product = '1;
        for (int pin = 0; pin < INPUTS; pin++) if (n[pin]) product &= words[pin*WIDTH+:WIDTH];
        sum ^= product;
      end
    end
  endfunction

  always_comb begin
    for (int o = 0; o < OUTPUTS; o++) results[o*WIDTH+:WIDTH] = sum(TERMS[32*o+:32], operands);
  end
endmodule

`default_nettype wire
