`default_nettype none

// 1024 words of true dual-port block RAM. A port that writes keeps its output as it was.
// With OUTPUT_REGISTER, the RAM's own second register makes a read take two enabled cycles.
module block_ram #(
    parameter int WIDTH = 32,
    parameter bit OUTPUT_REGISTER = 0,
    // Bits 0 to 15 of every word, then bits 16 to 31 of every word, and so on.
    parameter logic [1024*WIDTH-1:0] CONTENT = 0
) (
    input  wire             clk,
    input  wire             enable_a, enable_b,
    input  wire             write_a, write_b,
    input  wire [9:0]       address_a, address_b,
    input  wire [WIDTH-1:0] data_a, data_b,
    output wire [WIDTH-1:0] read_a, read_b
);
  for (genvar i = 0; i < WIDTH / 16; i++) begin : g_slice
    ram_1024x16 #(
        .OUTPUT_REGISTER(OUTPUT_REGISTER),
        .CONTENT(CONTENT[16384*i+:16384])
    ) ram (
        .*,
        .data_a(data_a[16*i+:16]),
        .data_b(data_b[16*i+:16]),
        .read_a(read_a[16*i+:16]),
        .read_b(read_b[16*i+:16])
    );
  end
endmodule

`default_nettype wire
