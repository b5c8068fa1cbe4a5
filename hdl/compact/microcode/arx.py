"""BLAKE and ChaCha for arx_coprocessor.sv."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from blake_model import BLAKE, SIGMA
from chacha_model import COLUMNS, CONSTANTS, DIAGONALS
from compact_layout import BLAKE_BANKS, CHACHA_BANKS, Blake, ChaCha, Entry

from microcode.image import Image, Machine, Signal
from microcode.timeline import Access, HazardError, Timeline, check

LOOP = 4
"""Cycles from an operation to the next one that gets its result, and to the result's write."""
NO_TURN = 3
# G7 first: each G then starts from the b that the one before it in its slot has just computed.
DIAGONAL_STEP = (3, 0, 1, 2)

MACHINE = Machine(
    operands=(Signal("a", 7, lead=0, idle=127), Signal("b", 7, lead=0, idle=127)),
    controls=(
        *map(Signal, ("stop", "write", "pair", "alone", "exclusive", "with_carry")),
        Signal("turn", 2, idle=NO_TURN),
        Signal("rotate", lead=2),
    ),
)


@dataclass(frozen=True)
class Operation:
    """Adds or XORs a word (or the XOR of a pair) onto the result of its slot's last operation."""

    word: int
    pair: int | None = None
    alone: bool = False
    exclusive: bool = False
    with_carry: bool = False
    turn: int | None = None
    to: int | None = None


Chain = list[Operation]


def load(word: int, pair: int | None = None, to: int | None = None) -> Operation:
    return Operation(word, pair, alone=True, to=to)


def xor(word: int, pair: int | None = None, to: int | None = None) -> Operation:
    return Operation(word, pair, exclusive=True, to=to)


class Scheduler:
    def __init__(self, pipeline: int) -> None:
        self.timeline = Timeline()
        self._read_cycles = 2 if pipeline == 3 else 1
        self._turn_cycle = 3 if pipeline == 1 else 4
        self._free = 0

    def interleave(self, chains: Sequence[Chain]) -> None:
        """Up to four chains, taking turns."""
        self.place({LOOP * i + lane: op for lane, c in enumerate(chains) for i, op in enumerate(c)})

    def place(self, slots: dict[int, Operation]) -> None:
        """At the first cycle from which they meet no hazard."""
        for start in count(self._free):
            issued = [(start + slot, slots[slot]) for slot in sorted(slots)]
            accesses = [access for cycle, op in issued for access in _accesses(cycle, op)]
            try:
                check(self.timeline.accesses + accesses)
                break
            except HazardError:
                if start > self._free + 2 * LOOP:  # the pipeline is empty: waiting will not help
                    raise
        for access in accesses:
            self.timeline.access(access)
        for cycle, op in issued:
            self._control(cycle, op)
        self._free = issued[-1][0] + 1

    def _control(self, cycle: int, op: Operation) -> None:
        read = cycle + self._read_cycles
        self.timeline.set(read, pair=op.pair is not None, alone=op.alone)
        self.timeline.set(read + 1, exclusive=op.exclusive, with_carry=op.with_carry)
        if op.turn is not None:
            self.timeline.set(cycle + self._turn_cycle, turn=op.turn)
            self.timeline.set(cycle + LOOP, rotate=1)


def _accesses(cycle: int, op: Operation) -> Iterable[Access]:
    yield Access(cycle, "a", op.word)
    if op.pair is not None:
        yield Access(cycle, "b", op.pair)
    if op.to is not None:
        yield Access(cycle + LOOP, "b", op.to, writes=True)


def _g_functions(steps: int, source: Sequence[int], blake: bool) -> list[Chain]:
    """Column and diagonal steps in turn. Each chain expects its b as the result before it.

    A word of the state is read from `source` until it is first written to words 0 to 15.
    """
    place = list(source)
    chains: list[Chain] = [[] for _ in range(LOOP)]
    for step in range(steps):
        for lane, chain in enumerate(chains):
            g = 4 + DIAGONAL_STEP[lane] if step % 2 else lane
            a, b, c, d = (COLUMNS + DIAGONALS)[g]
            for half in range(2):
                chain.append(Operation(place[a], to=None if blake else a))
                if blake:
                    sigma, i = SIGMA[step // 2 % 10], 2 * g + half
                    chain.append(
                        Operation(Blake.MESSAGE + sigma[i], Blake.CONSTANTS + sigma[i ^ 1], to=a)
                    )
                chain.append(Operation(place[d], exclusive=True, turn=2 * half, to=d))
                chain.append(Operation(place[c], to=c))
                chain.append(Operation(place[b], exclusive=True, turn=2 * half + 1, to=b))
                place[a], place[b], place[c], place[d] = a, b, c, d
    return chains


def blake_block(rounds: int, pipeline: int) -> Timeline:
    h, s, t, k = Blake.CHAIN, Blake.SALT, Blake.COUNTER, Blake.CONSTANTS
    scheduler, lanes = Scheduler(pipeline), range(LOOP)
    scheduler.interleave([[load(s + i, k + i, to=8 + i)] for i in lanes])
    scheduler.interleave([[load(t + i // 2), xor(k + 4 + i, to=12 + i)] for i in lanes])
    scheduler.interleave([[load(h + i, to=i)] for i in lanes])
    chains = _g_functions(2 * rounds, range(16), blake=True)
    scheduler.interleave([[load(h + 4 + i, to=4 + i), *chains[i]] for i in lanes])
    for half in (range(4), range(4, 8)):
        scheduler.interleave([[load(h + i), xor(i, i + 8), xor(s + i % 4, to=h + i)] for i in half])
    return scheduler.timeline.finished()


def blake_start(pipeline: int) -> Timeline:
    scheduler = Scheduler(pipeline)
    scheduler.place({i: load(Blake.IV + i, to=Blake.CHAIN + i) for i in range(8)})
    return scheduler.timeline.finished()


def chacha_block(rounds: int, pipeline: int, carry_cycles: int) -> Timeline:
    m, scheduler = ChaCha.MATRIX, Scheduler(pipeline)
    chains = _g_functions(rounds, range(m, m + 16), blake=False)
    scheduler.interleave(
        [
            [load(m + b), *chain[:-1], replace(chain[-1], to=None), Operation(m + b, to=b)]
            for b, chain in enumerate(chains, start=4)
        ]
    )
    for row in (0, 8, 12):
        scheduler.interleave([[load(i), Operation(m + i, to=i)] for i in range(row, row + 4)])
    low, high = ChaCha.COUNTER, ChaCha.COUNTER + 1
    carried = Operation(high, alone=True, with_carry=True, to=high)
    scheduler.place(
        {0: load(ChaCha.ONE), LOOP: Operation(low, to=low), LOOP + carry_cycles: carried}
    )
    return scheduler.timeline.finished()


def image(pipeline: int, blake32: bool, blake64: bool, chacha: bool) -> Image:
    parameters = {"PIPELINE": pipeline, "BLAKE32": blake32, "BLAKE64": blake64, "CHACHA": chacha}
    built = Image(parameters, width=64 if blake64 else 32)
    both_lanes = 1 + 2**32 if blake64 else 1
    for name, bank in BLAKE_BANKS.items():
        blake = BLAKE[name]
        if blake64 if blake.word_bytes == 8 else blake32:
            copies = 1 if blake.word_bytes == 8 else both_lanes
            built.preset(bank, Blake.CONSTANTS, [copies * word for word in blake.constants])
            built.preset(bank, Blake.IV, [copies * word for word in blake.iv])
            built.programs[bank, Entry.BLOCK] = blake_block(blake.rounds, pipeline)
            built.programs[bank, Entry.START] = blake_start(pipeline)
    # A split 32-bit adder has its carry a cycle later. A 64-bit one is split between its lanes.
    carry_cycles = 2 if pipeline == 2 and not blake64 else 1
    for rounds, bank in CHACHA_BANKS.items() if chacha else ():
        built.preset(bank, ChaCha.MATRIX, [both_lanes * word for word in CONSTANTS])
        built.preset(bank, ChaCha.ONE, [both_lanes])
        built.programs[bank, Entry.BLOCK] = chacha_block(rounds, pipeline, carry_cycles)
    return built
