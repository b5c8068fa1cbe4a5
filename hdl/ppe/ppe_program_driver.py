"""The bench's driver for programs that arrive compiled, as data in a vector file."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from driver import BadVectorError, Case, Exchange
from ppe.cases import as_case
from ppe.compiler import MAX_INSTRUCTIONS
from ppe.errors import ProgramError
from ppe.isa import (
    INSTRUCTION_BYTES,
    LANE_BITS,
    MEMORY_WORDS,
    PORT_A_DISTANCE,
    PORT_B_DISTANCE,
    WORD_BYTES,
    First,
    Instruction,
    Operation,
    Second,
)
from ppe.simulator import simulate
from ppe_host import MAX_LEAD, Host, beats_of, random_data, until_output, words_field

MAX_RUNS = 1000
RANDOM_INSTRUCTIONS = 200


class ProgramDriver(Host):
    """The program that is timed is the first vector's."""

    cases_a_pace = 4

    def random_case(self, random: Random) -> Case:
        body = list(_random_instructions(random))
        data = random_data(body, random)
        return as_case([], body, 1, data, simulate(body, data))

    def exchange(self, case: Case, random: Random) -> Exchange:
        data, outputs = (words_field(case, name, WORD_BYTES) for name in ("data", "outputs"))
        runs = case.get("runs", 1)
        if not isinstance(runs, int) or not 1 <= runs <= MAX_RUNS:
            raise BadVectorError(f"'runs' is not a whole number from 1 to {MAX_RUNS:,}")
        try:
            setup, body = _instructions(case, "setup"), _instructions(case, "body")
            if any(i.outputs for i in setup) or not (body and body[-1].outputs):
                raise BadVectorError("'body' must end with an output, and 'setup' have none")
            self.allow(len(setup) + len(body) * runs)
            # Timing repeats the body, which must therefore keep its distances from itself.
            simulate(repeated := setup + body * 2, random_data(repeated, random))
            if (count := len(simulate(stream := setup + body * runs, data))) != len(outputs):
                raise BadVectorError(
                    f"'outputs' has {len(outputs)} words, not the program's {count}"
                )
        except ProgramError as error:
            raise BadVectorError(str(error)) from None
        if not self.body:
            self.setup, self.body = setup, body
        beats = beats_of(stream, data, lead=random.choice([1, MAX_LEAD]))
        return Exchange(beats, outputs, busy_after=until_output(stream))


def _instructions(case: Case, name: str) -> list[Instruction]:
    codes = words_field(case, name, INSTRUCTION_BYTES)
    if len(codes) > MAX_INSTRUCTIONS:
        raise BadVectorError(f"{name!r} has more than {MAX_INSTRUCTIONS:,} instructions")
    return [Instruction.decode(code) for code in codes]


def _random_instructions(random: Random) -> Iterator[Instruction]:
    """Legal ones of every kind, also those that the compiler never emits."""
    written_at: dict[int, int] = {}

    def readable(cycle: int, distance: int) -> int | None:
        """One of the newest words that a port may read, which tests its distance."""
        ready = [at for at, written in written_at.items() if cycle - written >= distance]
        return random.choice(sorted(ready, key=written_at.__getitem__)[-3:]) if ready else None

    for cycle in range(RANDOM_INSTRUCTIONS):
        lanes = random.randrange(len(LANE_BITS))
        a, b = readable(cycle, PORT_A_DISTANCE), readable(cycle, PORT_B_DISTANCE)
        instruction = Instruction(
            operation=random.choice(list(Operation)),
            lanes=lanes,
            first=First.ACCUMULATOR if a is None else random.choice(list(First)),
            address_a=a or 0,
            second=Second.INPUT if b is None else random.choice(list(Second)),
            address_b=b or 0,
            amount=random.randrange(LANE_BITS[lanes]),
            writes=random.random() < 0.7,
            address_w=random.randrange(MEMORY_WORDS),
            outputs=random.random() < 0.7 or cycle == RANDOM_INSTRUCTIONS - 1,
        )
        if cycle == 0:
            instruction = replace(instruction, operation=Operation.ADD, first=First.ZERO)
        if instruction.writes:
            written_at[instruction.address_w] = cycle
        yield instruction
