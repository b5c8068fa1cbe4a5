`default_nettype none

// The initial value of SHA-256 or SHA-512, which BLAKE shares. Word 0 is at the top.
module sha2_iv #(
    parameter int WORD = 32
) (
    output wire [8*WORD-1:0] iv
);
  // The fractions of the square roots of the first eight primes.
  localparam logic [511:0] ROOTS = {
    256'h6a09e667f3bcc908_bb67ae8584caa73b_3c6ef372fe94f82b_a54ff53a5f1d36f1,
    256'h510e527fade682d1_9b05688c2b3e6c1f_1f83d9abfb41bd6b_5be0cd19137e2179
  };

  for (genvar i = 0; i < 8; i++) begin : g_word
    assign iv[WORD*i+:WORD] = ROOTS[64*i+63-:WORD];
  end
endmodule

`default_nettype wire
