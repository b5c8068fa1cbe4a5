"""Fits programs into the instruction memory, by storing once the stretches that they repeat."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

Word = tuple[int, int]

MEMORY_WORDS = 1024
JUMP_WORDS = 3
"""The word with the jump bit and the two after it, which the memory has already fetched."""
SHORTEST_MATCHES = (96, 64, 44, 32, 24, 16, 12, 8)


@dataclass
class Packed:
    words: list[Word] = field(default_factory=list)
    ends: set[int] = field(default_factory=set)
    """Where some program leaves a stretch. Every program that gets there has to jump."""
    stretches: list[list[range]] = field(default_factory=list)

    def targets(self, program: int) -> list[int]:
        """Where the program starts, and where each of its jumps goes."""
        return [
            start
            for stretch in self.stretches[program]
            for start in (stretch.start, *sorted(self.ends.intersection(stretch[JUMP_WORDS:])))
        ]

    def play(self, program: int, length: int) -> list[Word]:
        """What the sequencer will fetch."""
        targets, played = iter(self.targets(program)), list[int]()
        while len(played) < length:
            jumps = not played or (
                len(played) >= JUMP_WORDS and played[-JUMP_WORDS] + JUMP_WORDS in self.ends
            )
            played.append(next(targets) if jumps else played[-1] + 1)
        return [self.words[address] for address in played]


def pack(programs: Sequence[Sequence[Word]]) -> Packed:
    """With as few jumps as will do: each one costs logic in the sequencer's table."""
    for shortest in SHORTEST_MATCHES:
        packed = Packed()
        for program in programs:
            _add(packed, program, shortest)
        if len(packed.words) <= MEMORY_WORDS:
            assert all(packed.play(i, len(p)) == list(p) for i, p in enumerate(programs))
            return packed
    raise ValueError(f"The programs need {len(packed.words)} words.")


def _add(packed: Packed, program: Sequence[Word], shortest: int) -> None:
    words, stretches = packed.words, list[range]()
    places = defaultdict(list)
    for address, word in enumerate(words):
        places[word].append(address)

    def may_end(end: int, *others: int) -> bool:
        return all(end == e or abs(end - e) >= JUMP_WORDS for e in (*packed.ends, *others))

    def match(start: int) -> range:
        end, left = start, len(program) - done
        while end < len(words) and end - start < left and words[end] == program[done + end - start]:
            end += 1
        while end > start and end - start < left and not may_end(end, len(words)):
            end -= 1
        return range(start, end)

    done, new_from = 0, len(words)
    while done < len(program):
        best = max(map(match, places[program[done]]), key=len, default=range(0))
        new = range(new_from, len(words))
        long_enough = len(best) >= min(shortest, max(len(program) - done, JUMP_WORDS))
        if long_enough and (not new or (len(new) >= JUMP_WORDS and may_end(new.stop))):
            stretches += [new, best] if new else [best]
            done, new_from = done + len(best), len(words)
            packed.ends.update(
                s.stop for s in (stretches if done < len(program) else stretches[:-1])
            )
        else:
            places[program[done]].append(len(words))
            words.append(program[done])
            done += 1
    packed.stretches.append(stretches + [range(new_from, len(words))] * (new_from < len(words)))
