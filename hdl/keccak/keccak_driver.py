from dataclasses import dataclass
from random import Random

from driver import Case, Cycles, Exchange, Setup, hex_field
from hash_driver import Block, HashDriver, split
from link import Link
from sponge_model import SPONGES


@dataclass
class LockstepDriver(HashDriver):
    """A case takes one of the streams at random. Random messages of its length take the others."""

    streams: int = 1

    def exchange(self, case: Case, random: Random) -> Exchange:
        length = len(hex_field(case, "message"))
        cases = [self._case(length, random) for _ in range(self.streams)]
        cases[random.randrange(self.streams)] = case
        blocks = [list(self.pad(hex_field(each, "message"))) for each in cases]
        beats = [
            {"in_data": int.from_bytes(block.data, "little"), "in_last": number == len(blocks[0])}
            for number, turn in enumerate(zip(*blocks, strict=True), start=1)
            for block in turn
        ]
        digests = [hex_field(each, "digest", self.digest_bytes) for each in cases]
        return Exchange(beats, [int.from_bytes(d, "little") for d in digests], self.streams)

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        """The base class times one turn of all the streams."""
        turn = await super().count_cycles(link, random)
        return Cycles(
            cycles_per_block=turn.cycles_per_block / self.streams,
            latency_cycles=turn.latency_cycles,
            io_cycles=0,
            streams=self.streams,
            one_block_cycles=turn.one_block_cycles,
        )


def create(setup: Setup) -> HashDriver:
    sponge, streams = SPONGES[setup.algorithm], setup.parameters["STREAMS"]
    sizes = (sponge.rate_bytes, sponge.digest_bytes)

    def pad(message: bytes) -> list[Block]:
        return split(sponge.pad(message), sponge.rate_bytes)

    if streams:
        return LockstepDriver(sponge.digest_bytes, *sizes, pad, sponge.digest, streams=streams)
    return HashDriver(8, *sizes, pad, sponge.digest)
