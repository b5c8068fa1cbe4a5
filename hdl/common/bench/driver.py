"""What the bench needs to know about a kind of core."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from link import Beat, Link

Case = Mapping[str, Any]
"""An entry of a vector file: inputs, and the answer that they must give."""


class BadVectorError(Exception):
    pass


@dataclass(frozen=True)
class Exchange:
    beats: Sequence[Beat]
    expected: Sequence[int]
    busy_after: int = 1
    """How many of the beats it takes to set the core to work."""


@dataclass(frozen=True)
class Cycles:
    cycles_per_block: float
    latency_cycles: int
    io_cycles: float
    streams: int
    one_block_cycles: int | None = None


@dataclass(frozen=True)
class Setup:
    algorithm: str
    operation: str | None
    parameters: Mapping[str, int]


class Driver(ABC):
    """A core's driver module has a function create(setup) that returns one."""

    word_bytes: int
    """The width of out_data."""
    cases_a_pace = 12
    """Enough random cases to fill every pipeline slot, and then again."""

    @abstractmethod
    def random_case(self, random: Random) -> Case:
        """Random inputs, with the reference model's answer."""

    @abstractmethod
    def exchange(self, case: Case, random: Random) -> Exchange:
        """The transfers that put a case through the core."""

    @abstractmethod
    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        """Time the core, at full pace."""

    def runs(self, case: Case) -> bool:
        """False for a case that needs what this variant leaves out. It is skipped, not counted."""
        return True

    def mismatch(self, exchange: Exchange, outputs: Sequence[int]) -> str | None:
        """How the core's outputs differ from those expected, if they do."""

        def text(words: Sequence[int]) -> str:
            return "".join(word.to_bytes(self.word_bytes, "little").hex() for word in words)

        if list(outputs) == list(exchange.expected):
            return None
        return f"expected {text(exchange.expected)}, got {text(outputs)}"


def steady_period(exits: Sequence[int], streams: int) -> float:
    """The mean distance between these cycles, which span a multiple of `streams` blocks.

    Blocks may leave in bursts, and a buffer at either end makes a burst shorter than `streams`.
    """
    gaps = [later - earlier for earlier, later in pairwise(exits)]
    burst = next((n for n in range(1, streams) if gaps[n:] == gaps[:-n]), len(gaps))
    return sum(gaps[:burst]) / burst


def hex_field(case: Case, name: str, size: int | None = None) -> bytes:
    """A byte string of a case, in hexadecimal of either letter case, with or without spaces."""
    fields = {key.strip().lower(): value for key, value in case.items()}
    if name not in fields:
        raise BadVectorError(f"it has no {name!r}, only {', '.join(map(repr, case)) or 'nothing'}")
    try:
        value = bytes.fromhex(fields[name].strip().lower().removeprefix("0x"))
    except (AttributeError, ValueError):
        raise BadVectorError(f"{name!r} is not a string of whole bytes in hexadecimal") from None
    if size is not None and len(value) != size:
        raise BadVectorError(f"{name!r} has {len(value)} bytes, not {size}")
    return value
