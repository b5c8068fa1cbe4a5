"""A compiled program as a vector file: the only form in which one reaches the service."""

from collections.abc import Iterable
from random import Random
from typing import Any

from ppe.description import Description
from ppe.errors import ProgramError
from ppe.isa import INSTRUCTION_BYTES, WORD_BYTES, Instruction
from ppe.program import Program

ALGORITHM = "ppe-program"
SEED = 2015
BLOCKS = 8


def as_case(
    setup: Iterable[Instruction],
    body: Iterable[Instruction],
    runs: int,
    data: Iterable[int],
    outputs: Iterable[int],
) -> dict[str, Any]:
    return {
        "setup": as_text((instruction.encode() for instruction in setup), INSTRUCTION_BYTES),
        "body": as_text((instruction.encode() for instruction in body), INSTRUCTION_BYTES),
        "runs": runs,
        "data": as_text(data, WORD_BYTES),
        "outputs": as_text(outputs, WORD_BYTES),
    }


def as_text(words: Iterable[int], size: int) -> list[str]:
    return [word.to_bytes(size).hex() for word in words]


def vector_file(description: Description, program: Program) -> dict[str, Any]:
    """Zeros, ones and random blocks. The answers are the description's, not the program's."""
    random, bits, count = Random(SEED), description.bits, description.input_count
    blocks = [[0] * count, [2**bits - 1] * count]
    blocks += [[random.getrandbits(bits) for _ in range(count)] for _ in range(BLOCKS - 2)]
    answers = [description.evaluate(block) for block in blocks]
    if program.simulate(blocks) != answers:
        raise ProgramError("The compiler is at fault: its program differs from the description.")
    case = as_case(
        program.setup.instructions,
        program.body.instructions,
        BLOCKS // program.lanes,
        program.stream(blocks)[1],
        program.output_words(answers),
    )
    return {"algorithm": ALGORITHM, "vectors": [case]}
