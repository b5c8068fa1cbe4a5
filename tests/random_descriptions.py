"""Random ARX algorithms, for the tests of ppe."""

from operator import add, lshift, rshift, sub, xor
from random import Random

from hypothesis import strategies as st
from ppe import Description, Word


def random_description(random):
    """Operands come from a pool of recent words, whose size sets the pressure on the memory."""
    description = Description(bits := random.choice([16, 32, 64]))
    pool = description.inputs(random.choice([1, 2, 5, 20, 55]))
    constants = [0, 1, -1, *(random.getrandbits(bits) for _ in range(random.choice([2, 30])))]

    def operand():
        constant = random.random() < 0.15
        word = description.constant(random.choice(constants)) if constant else random.choice(pool)
        for _ in range(random.choice([0, 0, 1, 1, 2])):
            turn = random.choice([Word.rotl, Word.rotl, Word.rotr, lshift, rshift])
            word = turn(word, random.choice([random.randint(0, 3), random.randint(0, bits)]))
        return word

    for _ in range(random.choice([0, 3, 30, 200])):
        pool[random.randrange(len(pool))] = random.choice([add, sub, xor])(operand(), operand())
    description.output(pool[random.randrange(len(pool)) :], operand(), operand())
    return description


def descriptions():
    return st.integers(0, 2**32).map(Random).map(random_description)


def random_blocks(description, count):
    random = Random(count)
    inputs = range(description.input_count)
    return [[random.getrandbits(description.bits) for _ in inputs] for _ in range(count)]
