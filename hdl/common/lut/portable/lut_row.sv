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
  // A multiplexer tree over the table's entries, which each operand in turn halves.
  function automatic [WIDTH-1:0] look_up(
      input logic [31:0] truth_table, input logic [INPUTS*WIDTH-1:0] words
  );
    logic [(WIDTH<<INPUTS)-1:0] tree, select;
    for (int row = 0; row < 1 << INPUTS; row++) tree[row*WIDTH+:WIDTH] = {WIDTH{truth_table[row]}};
    for (int pin = INPUTS - 1; pin >= 0; pin--) begin
      select = {(1 << INPUTS) {words[pin*WIDTH+:WIDTH]}};
      tree = (tree & ~select) | ((tree >> (WIDTH << pin)) & select);
    end
    look_up = tree[WIDTH-1:0];
  endfunction

  always_comb begin
    for (int o = 0; o < OUTPUTS; o++) results[o*WIDTH+:WIDTH] = look_up(TABLES[32*o+:32], operands);
  end
endmodule

`default_nettype wire
