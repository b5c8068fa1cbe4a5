`default_nettype none

// Left to inference. Yosys never infers a RAM's own output register: here it is plain flip-flops.
module ram_1024x16 #(
    parameter bit OUTPUT_REGISTER = 0,
    parameter logic [16383:0] CONTENT = 0
) (
    input  wire        clk,
    input  wire        enable_a, enable_b,
    input  wire        write_a, write_b,
    input  wire [9:0]  address_a, address_b,
    input  wire [15:0] data_a, data_b,
    output wire [15:0] read_a, read_b
);
  behavioural_ram #(
      .OUTPUT_REGISTER(OUTPUT_REGISTER),
      .CONTENT(CONTENT)
  ) ram (.*);
endmodule

`default_nettype wire
