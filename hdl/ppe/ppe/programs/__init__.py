"""The bundled descriptions, by the algorithm names of the vector files."""

from collections.abc import Callable
from functools import partial

from ppe.description import Description
from ppe.isa import LANE_BITS
from ppe.programs import bmw, chacha20, pi_cipher, threefish

BUNDLED: dict[str, Callable[[], Description]] = {
    **{f"pi{bits}-star": partial(pi_cipher.star, bits) for bits in LANE_BITS},
    **{f"pi{bits}-permutation": partial(pi_cipher.permutation, bits) for bits in LANE_BITS},
    "bmw-256": partial(bmw.compression, 32),
    "bmw-512": partial(bmw.compression, 64),
    "chacha20": chacha20.block,
    "threefish-256": threefish.encryption,
}
