"""From a description to a program: lower, schedule in several ways, and allocate the shortest."""

from heapq import heappop, heappush

from ppe.description import Description
from ppe.errors import ProgramError
from ppe.isa import LANE_BITS, MEMORY_WORDS, PORT_B_DISTANCE, First, Instruction, Operation, Second
from ppe.lowering import ZERO, Constant, Input, Lowered, Step, Value, depth_first, lower
from ppe.program import Program, Routine
from ppe.scheduling import Order, Schedule, schedules

MAX_RESIDENTS = 16
SPARE_WORDS = 8
MAX_INSTRUCTIONS = 10_000


def compile_description(description: Description) -> Program:
    if not description.outputs:
        raise ProgramError("The description has no outputs. Name them with output().")
    # Constants stay in memory only if that leaves the scheduler room to move.
    for max_residents, spare in ((MAX_RESIDENTS, SPARE_WORDS), (0, 0)):
        lowered = lower(description, max_residents)
        _check_length(len(lowered.steps))
        capacity = MEMORY_WORDS - len(lowered.residents)
        orders = [Order(lowered.steps), Order(list(depth_first(lowered.results)))]
        if fitting := [order for order in orders if max(order.live) + spare <= capacity]:
            found = (s for order in fitting for s in schedules(order, capacity, lowered.residents))
            shortest = min(found, key=len)
            _check_length(len(shortest))
            return _allocate(shortest, lowered, description.bits)
    raise ProgramError(
        f"The program does not fit: it keeps {min(max(order.live) for order in orders)} words at "
        f"once, and the coefficient memory holds {MEMORY_WORDS}. Use each word sooner after "
        "computing it, or split the description."
    )


def _check_length(instructions: int) -> None:
    if instructions > MAX_INSTRUCTIONS:
        raise ProgramError(
            f"The program needs at least {instructions:,} instructions, and the limit is "
            f"{MAX_INSTRUCTIONS:,}. Split the description."
        )


def _allocate(schedule: Schedule, lowered: Lowered, bits: int) -> Program:
    """A result gets the lowest free address, and none if only the accumulator passes it on."""
    lanes = LANE_BITS.index(bits)
    last_read: dict[Value, int] = {}
    for cycle, slot in enumerate(schedule):
        if slot:
            read = [slot.second] if slot.from_accumulator else [slot.first, slot.second]
            last_read |= {value: cycle for value in read if isinstance(value, Step)}

    address: dict[Value, int] = {constant: at for at, constant in enumerate(lowered.residents)}
    free = list(range(len(address), MEMORY_WORDS))
    results = set(lowered.results)
    places: dict[Step, int] = {}
    body = Routine([], [])
    for cycle, slot in enumerate(schedule):
        if not slot:
            body.instructions.append(Instruction())
            continue
        step = slot.step
        for value in {slot.first, slot.second}:
            if last_read.get(value) == cycle:
                heappush(free, address[value])
        if step in last_read:
            address[step] = heappop(free)
        if step in results:
            places[step] = len(places)
        second = step.turn.kind
        if isinstance(slot.second, Input | Constant) and slot.second not in address:
            second = Second.INPUT
            body.feed.append(slot.second)
        first = First.ZERO if slot.first == ZERO else First.PORT_A
        body.instructions.append(
            Instruction(
                step.operation,
                lanes,
                First.ACCUMULATOR if slot.from_accumulator else first,
                address_a=0 if slot.from_accumulator else address.get(slot.first, 0),
                second=second,
                address_b=address.get(slot.second, 0),
                amount=step.turn.amount,
                writes=step in address,
                address_w=address.get(step, 0),
                outputs=step in results,
            )
        )
    return Program(
        bits,
        _setup(lowered.residents, lanes),
        body,
        results=[places[step] for step in lowered.results],
        memory_words=len(set(address.values())),
    )


def _setup(residents: list[Constant], lanes: int) -> Routine:
    loads = [
        Instruction(
            Operation.ADD, lanes, First.ZERO, second=Second.INPUT, writes=True, address_w=address
        )
        for address in range(len(residents))
    ]
    settling = [Instruction()] * (PORT_B_DISTANCE - 1) if residents else []
    return Routine(loads + settling, list(residents))
