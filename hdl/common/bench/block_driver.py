"""The driver for cores that take a whole block in one transfer, and give one back."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from driver import Case, Cycles, Driver, Exchange, hex_field, steady_period
from link import Link, Pace


@dataclass
class BlockDriver(Driver):
    """Every input and the output are one block wide, with byte k at bit 8k."""

    word_bytes: int
    ports: Mapping[str, str]
    """The port for each input field of a case."""
    answer: str
    """The field that out_data must equal."""
    model: Callable[..., bytes]
    """Takes the input fields in the order of `ports`."""

    def random_case(self, random: Random) -> Case:
        inputs = {name: random.randbytes(self.word_bytes) for name in self.ports}
        fields = inputs | {self.answer: self.model(*inputs.values())}
        return {name: value.hex() for name, value in fields.items()}

    def exchange(self, case: Case, random: Random) -> Exchange:
        def word(name: str) -> int:
            return int.from_bytes(hex_field(case, name, self.word_bytes), "little")

        return Exchange([{port: word(n) for n, port in self.ports.items()}], [word(self.answer)])

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        (beat,) = self.exchange(self.random_case(random), random).beats
        alone = await link.run([beat], 1, Pace())
        latency = alone.delivered_at[0] - alone.accepted_at[0]

        # At most one block enters a cycle, so this many fill whatever slots there are.
        filling = await link.run([beat] * (latency + 1), latency + 1, Pace())
        streams = max(
            entered - bisect_right(filling.delivered_at, cycle)
            for entered, cycle in enumerate(filling.accepted_at, start=1)
        )

        blocks = 3 * streams + 1
        steady = (await link.run([beat] * blocks, blocks, Pace())).delivered_at[streams:]
        return Cycles(
            cycles_per_block=steady_period(steady, streams),
            latency_cycles=latency,
            io_cycles=0,
            streams=streams,
        )
