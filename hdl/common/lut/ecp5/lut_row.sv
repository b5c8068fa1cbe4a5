`default_nettype none

// lut_row for ECP5, whose LUTs have four inputs and one output. A function of all five operands
// takes the two LUTs of a slice and the multiplexer between them.
module lut_row #(
    parameter int WIDTH = 1,
    parameter int INPUTS = 5,
    parameter int OUTPUTS = 1,
    parameter logic [32*OUTPUTS-1:0] TABLES = '0
) (
    input  wire  [INPUTS*WIDTH-1:0]  operands,
    output logic [OUTPUTS*WIDTH-1:0] results
);
  // The table of the other four operands, while operand `pin` has this value.
  function automatic [15:0] cofactor(input logic [31:0] truth_table, input int pin, value);
    for (int row = 0; row < 16; row++) begin
      cofactor[row] = truth_table[(((row>>pin)*2+value)<<pin)+row%(1<<pin)];
    end
  endfunction

  function automatic [4:0] pins_read(input logic [31:0] truth_table);
    for (int pin = 0; pin < 5; pin++) begin
      pins_read[pin] = cofactor(truth_table, pin, 0) != cofactor(truth_table, pin, 1);
    end
  endfunction

  wire [OUTPUTS*WIDTH-1:0] outputs;

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    localparam logic [31:0] TABLE = TABLES[32*o+:32];
    localparam logic [4:0] READ = pins_read(TABLE);
    // The operand that stays off the LUTs: one that the function ignores, if there is one.
    localparam int APART = !READ[0] ? 0 : !READ[1] ? 1 : !READ[2] ? 2 : !READ[3] ? 3 : 4;
    localparam logic [15:0] LOW = cofactor(TABLE, APART, 0);

    // A pin that is not read is tied low, and needs no route.
    for (genvar p = 0; p < 4; p++) begin : g_pin
      localparam int OPERAND = p < APART ? p : p + 1;
      wire [WIDTH-1:0] word;
      if (READ[OPERAND]) begin : g_read
        assign word = operands[OPERAND*WIDTH+:WIDTH];
      end else begin : g_tied
        assign word = '0;
      end
    end
    wire [WIDTH-1:0] a = g_pin[0].word, b = g_pin[1].word, c = g_pin[2].word, d = g_pin[3].word;

    if (READ[APART]) begin : g_five_inputs
      localparam logic [15:0] HIGH = cofactor(TABLE, APART, 1);
      wire [WIDTH-1:0] e = operands[APART*WIDTH+:WIDTH];
      for (genvar i = 0; i < WIDTH; i++) begin : g_bit
        wire low, high;
        LUT4 #(.INIT(LOW)) low_lut (.A(a[i]), .B(b[i]), .C(c[i]), .D(d[i]), .Z(low));
        LUT4 #(.INIT(HIGH)) high_lut (.A(a[i]), .B(b[i]), .C(c[i]), .D(d[i]), .Z(high));
        PFUMX mux (.ALUT(high), .BLUT(low), .C0(e[i]), .Z(outputs[o*WIDTH+i]));
      end
    end else begin : g_four_inputs
      for (genvar i = 0; i < WIDTH; i++) begin : g_bit
        LUT4 #(.INIT(LOW)) lut (.A(a[i]), .B(b[i]), .C(c[i]), .D(d[i]), .Z(outputs[o*WIDTH+i]));
      end
    end
  end

  // A process, so that a simulator passes the word on once, and not once for each bit.
  always_comb results = outputs;
endmodule

`default_nettype wire
