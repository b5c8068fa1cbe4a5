`default_nettype none

// BLAKE's constants, message permutations and rotation distances.
package blake_pkg;
  // Constant 0 is at the top, whatever the size of a word.
  localparam logic [1023:0] PI_FRACTION = {
    256'h243f6a8885a308d3_13198a2e03707344_a4093822299f31d0_082efa98ec4e6c89,
    256'h452821e638d01377_be5466cf34e90c6c_c0ac29b7c97c50dd_3f84d5b5b5470917,
    256'h9216d5d98979fb1b_d1310ba698dfb5ac_2ffd72dbd01adfb7_b8e1afed6a267e96,
    256'hba7c9045f12c7f99_24a19947b3916cf7_0801f2e2858efc16_636920d871574e69
  };

  function automatic [3:0] sigma(input logic [3:0] round, input logic [3:0] position);
    logic [639:0] permutations;
    permutations = {
      64'h0123456789abcdef, 64'hea489fd61c02b753, 64'hb8c052fdae367194, 64'h7931dcbe265a40f8,
      64'h905724afe1bc683d, 64'h2c6a0b834d75fe19, 64'hc51fed4a0763928b, 64'hdb7ec13950f4862a,
      64'h6fe9b308c2d714a5, 64'ha2847615fb9e3cd0
    };
    sigma = permutations[{4'd9 - round, ~position, 2'b00}+:4];
  endfunction

  // G's four rotations to the right, in the order of their use.
  function automatic integer rotation(input integer word, input integer number);
    case (number)
      0: rotation = word == 32 ? 16 : 32;
      1: rotation = word == 32 ? 12 : 25;
      2: rotation = word == 32 ? 8 : 16;
      default: rotation = word == 32 ? 7 : 11;
    endcase
  endfunction
endpackage

`default_nettype wire
