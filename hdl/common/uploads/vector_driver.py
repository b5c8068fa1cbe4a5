"""The driver for an uploaded core: it has known answers, but no reference model."""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import lcm
from pathlib import Path
from random import Random
from typing import Any

import cocotb
from driver import BadVectorError, Case, Cycles, Driver, Exchange, Setup, hex_field, steady_period
from link import Link, Pace, WrongAnswerError

MAX_TIMED = 16
MAX_STREAMS = 4096
HANDSHAKE = ("in_valid", "in_ready", "out_valid", "out_ready")
REMARKS = ("name", "comment", "note", "source")


class VectorDriver(Driver):
    """A case is one block. A field that is a list takes a transfer for each of its items."""

    def __init__(self, cases: Sequence[Case], config: Mapping[str, Any]) -> None:
        self._cases = cases
        self._named: Mapping[str, str] = config["ports"]
        self._block_bits: int | None = config["implied_bits"]
        self._widths: dict[str, int] = {
            name: bits
            for name, bits in config["widths"].items()
            if name == "out_data" or (name.startswith("in_") and name not in HANDSHAKE)
        }
        self.word_bytes = -(-self._widths["out_data"] // 8)
        for name in config["tied_low"]:
            getattr(cocotb.top, name).value = 0

    def random_case(self, random: Random) -> Case:
        return random.choice(self._cases)

    def exchange(self, case: Case, random: Random) -> Exchange:
        words = {
            port: self._words(field, case[field], port) for field, port in self._ports(case).items()
        }
        expected = words.pop("out_data")
        transfers = max(map(len, words.values()))
        if any(len(values) not in (1, transfers) for values in words.values()):
            raise BadVectorError("its lists of inputs differ in length")
        bits = len(expected) * self._widths["out_data"]
        if self._block_bits not in (None, bits):
            raise BadVectorError(
                f"its answer has {bits} bits, and a block was taken to have {self._block_bits}. "
                "Give the bench its `block_bits` in lutsweep.toml"
            )
        beats = [{port: v[i % len(v)] for port, v in words.items()} for i in range(transfers)]
        return Exchange(beats, expected)

    def _ports(self, case: Case) -> dict[str, str]:
        """By name where that tells. Of two fields that are left, the first is the input."""
        ports, left = {}, []
        for field in case:
            name = field.strip().lower()
            options = (self._named.get(field), field, f"in_{field}", name, f"in_{name}")
            if port := next((port for port in options if port in self._widths), None):
                ports[field] = port
            elif name not in REMARKS:
                left.append(field)
        open_ports = [port for port in ("in_data", "out_data") if port not in ports.values()]
        if len(left) == len(open_ports):
            ports |= zip(left, open_ports, strict=True)
        elif left:
            raise BadVectorError(
                f"no port is named after {', '.join(map(repr, left))}. "
                f"The fields can be {', '.join(self._widths)}"
            )
        if missing := self._widths.keys() - ports.values():
            raise BadVectorError(f"it has no field for {', '.join(sorted(missing))}")
        return ports

    def _words(self, field: str, value: Any, port: str) -> list[int]:
        bits = self._widths[port]
        words = [
            int(item)
            if isinstance(item, int)
            else int.from_bytes(hex_field({port: item}, port.lower(), -(-bits // 8)), "little")
            for item in (value if isinstance(value, list) else [value])
        ]
        if not words or not all(0 <= word < 2**bits for word in words):
            raise BadVectorError(f"{field!r} does not fit the {bits} bits of {port}")
        return words

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        """Over several of the vectors, since a core may be quicker on some data than on other."""
        timed = [self.exchange(case, random) for case in self._cases[:MAX_TIMED]]
        latency = 0
        for exchange in timed:
            (entered,), (left,) = await self._times(link, [exchange])
            latency = max(latency, left - entered)

        async def stream(blocks: int) -> tuple[list[int], list[int]]:
            return await self._times(link, [timed[i % len(timed)] for i in range(blocks)])

        # More blocks than the core can hold fill whatever slots there are.
        streams = blocks = 1
        while streams >= blocks and blocks <= MAX_STREAMS:
            entries, exits = await stream(blocks := 2 * blocks)
            streams = max(
                1, *(n - bisect_right(exits, at) for n, at in enumerate(entries, start=1))
            )

        # The mean is over whole bursts and whole rounds of the vectors, after the first burst.
        span = lcm(streams, len(timed))
        span *= -(-2 * streams // span)
        steady = (await stream(streams + span + 1))[1][streams:]
        return Cycles(steady_period(steady, streams), max(latency, 1), 0, streams)

    async def _times(self, link: Link, blocks: Sequence[Exchange]) -> tuple[list[int], list[int]]:
        """The cycles of each block's first transfer in, and of its last transfer out."""
        whole = Exchange(
            [b for e in blocks for b in e.beats], [w for e in blocks for w in e.expected]
        )
        trace = await link.run(whole.beats, len(whole.expected), Pace())
        if mismatch := self.mismatch(whole, trace.outputs):
            raise WrongAnswerError(f"A timed run gave a wrong answer: {mismatch[:400]}.")
        firsts = [0, *accumulate(len(e.beats) for e in blocks[:-1])]
        lasts = accumulate(len(e.expected) for e in blocks)
        return [trace.accepted_at[i] for i in firsts], [trace.delivered_at[i - 1] for i in lasts]


def create(setup: Setup) -> VectorDriver:
    cases = json.loads(Path("vectors.json").read_bytes())["vectors"]
    return VectorDriver(cases, json.loads(Path("bench.json").read_bytes()))
