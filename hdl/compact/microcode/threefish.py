"""Threefish and Skein for threefish_coprocessor.sv."""

from functools import cache

from compact_layout import DECRYPT_BANKS, ENCRYPT_BANKS, SKEIN_BANKS, Entry
from compact_layout import Threefish as At
from skein_model import C240, PERMUTATION, ROTATIONS, ROUNDS, initial_value
from words import to_words

from microcode.image import Image, Machine, Signal
from microcode.threefish_scheduler import Operand, Operation, Slot, best_order, schedule
from microcode.timeline import Timeline

MACHINE = Machine(
    operands=(Signal("a", 8, idle=127), Signal("b", 8, idle=127), Signal("distance", 6)),
    controls=(
        *map(Signal, ("stop", "write", "next_subkey")),
        *(Signal("load_x"), Signal("x_from", 2), Signal("load_y"), Signal("y_from", 2)),
        *map(Signal, ("exclusive", "subtract", "unmix", "unmixed")),
    ),
)


def add(x: Operand, y: Operand, to: int, subtract: bool = False) -> Operation:
    return (Slot(x, y, to=to, controls={"subtract": subtract}),)


def copy(source: int, to: int, words: int) -> list[Operation]:
    return [add(Operand(At.ZERO), Operand(source + i), to + i) for i in range(words)]


def xor(first: int, *others: int, to: int) -> Operation:
    """The operator XORs only its result with the last cycle's x, so this starts as 0 + first."""
    exclusive = {"exclusive": 1}
    return (
        Slot(Operand(At.ZERO), Operand(first)),
        *(Slot(Operand(word), controls=exclusive) for word in others),
        Slot(to=to, controls=exclusive),
    )


def mix(even: int, odd: int, distance: int) -> Operation:
    return (
        Slot(Operand(odd), Operand(even), to=even, controls={"distance": distance}),
        Slot(to=odd, controls={"exclusive": 1}),
    )


def unmix(even: int, odd: int, distance: int) -> Operation:
    return (
        Slot(
            Operand(even), Operand(odd), to=odd, controls={"distance": -distance % 64, "unmix": 1}
        ),
        Slot(keeps_x=True, to=even, controls={"unmixed": 1, "subtract": 1}),
    )


def injection(words: int, subkey: int, decrypt: bool) -> list[Operation]:
    first = ROUNDS[words] // 4 if decrypt else 0

    def rotating(base: int, index: int, modulus: int) -> Operand:
        return Operand(base + (index + subkey) % modulus, base + (index + first) % modulus)

    terms = [rotating(At.KEY, i, words + 1) for i in range(words)]
    extras = [rotating(At.TWEAK, 0, 3), rotating(At.TWEAK, 1, 3)]
    extras.append(Operand(At.COUNTERS + abs(subkey - first), At.COUNTERS))
    sums = [add(terms[i - 3], extra, At.SUBKEY_WORDS + i) for i, extra in enumerate(extras)]
    terms[-3:] = [Operand(At.SUBKEY_WORDS + i) for i in range(3)]
    return sums + [add(Operand(i), term, i, decrypt) for i, term in enumerate(terms)]


def four_rounds(words: int, number: int, decrypt: bool) -> list[Operation]:
    """The Mixes between two subkeys. Words stay where they are: four permutations cancel."""
    rounds, place = [], list(range(words))
    for d in range(4):
        distances = ROTATIONS[words][(4 * number + d) % 8]
        step = unmix if decrypt else mix
        rounds.append([step(place[2 * j], place[2 * j + 1], by) for j, by in enumerate(distances)])
        place = [place[i] for i in PERMUTATION[words]]
    assert place == sorted(place)
    return [operation for mixes in rounds[:: -1 if decrypt else 1] for operation in mixes]


def _around(words: int, subkey: int, decrypt: bool) -> list[Operation]:
    """A subkey with the round before it and the three after, among which its work can spread."""
    before, after = (four_rounds(words, subkey - i, decrypt) for i in (not decrypt, decrypt))
    last_round = -words // 2
    return before[last_round:] + injection(words, subkey, decrypt) + after[:last_round]


@cache
def _order(words: int, decrypt: bool) -> list[int]:
    return best_order(_around(words, 1, decrypt))


def _cipher(words: int, decrypt: bool) -> list[list[Operation]]:
    subkeys = range(ROUNDS[words] // 4 + 1)[:: -1 if decrypt else 1]
    key = range(At.KEY, At.KEY + words)
    groups = [[xor(At.C240, *key, to=key.stop), xor(At.TWEAK, At.TWEAK + 1, to=At.TWEAK + 2)]]
    for subkey in subkeys:
        operations = _around(words, subkey, decrypt)
        # No round comes before the first subkey, and none after the last.
        first = words // 2 if subkey == subkeys[0] else 0
        end = words // 2 + words + 3 if subkey == subkeys[-1] else len(operations)
        groups.append([operations[i] for i in _order(words, decrypt) if first <= i < end])
    return groups


def cipher_block(words: int, decrypt: bool) -> Timeline:
    return schedule(_cipher(words, decrypt))


def skein_block(words: int) -> Timeline:
    """UBI: the key is the chain value, and becomes the message XOR its encryption."""
    feed_forward = [xor(At.BLOCK + i, At.MESSAGE + i, to=At.KEY + i) for i in range(words)]
    return schedule([copy(At.MESSAGE, At.BLOCK, words), *_cipher(words, False), feed_forward])


def image(decrypt: bool, skein: bool) -> Image:
    built = Image({"DECRYPT": decrypt, "SKEIN": skein}, width=64)

    def add_bank(bank: int, words: int, backwards: bool, program: Timeline) -> None:
        built.preset(bank, At.C240, [C240])
        built.preset(bank, At.COUNTERS, range(ROUNDS[words] // 4 + 1)[:: -1 if backwards else 1])
        built.programs[bank, Entry.BLOCK] = program

    for words, bank in ENCRYPT_BANKS.items():
        add_bank(bank, words, False, cipher_block(words, False))
    for words, bank in DECRYPT_BANKS.items() if decrypt else ():
        add_bank(bank, words, True, cipher_block(words, True))
    for words, bank in SKEIN_BANKS.items() if skein else ():
        add_bank(bank, words, False, skein_block(words))
        built.preset(bank, At.IV, to_words(initial_value(8 * words, 8 * words), 8))
        built.programs[bank, Entry.START] = schedule([copy(At.IV, At.KEY, words)])
    return built
