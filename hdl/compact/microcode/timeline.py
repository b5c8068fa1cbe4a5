"""A program as the value of every control signal in every cycle."""

from collections import defaultdict
from dataclasses import dataclass, field

Signals = dict[str, int]


class HazardError(Exception):
    pass


@dataclass(frozen=True)
class Access:
    cycle: int
    port: str
    address: int
    writes: bool = False


@dataclass
class Timeline:
    signals: dict[int, Signals] = field(default_factory=lambda: defaultdict(dict))
    accesses: list[Access] = field(default_factory=list)
    """To the register file, in program order."""

    def set(self, cycle: int, **signals: int) -> None:
        if taken := self.signals[cycle].keys() & signals.keys():
            raise HazardError(f"{', '.join(taken)} is set twice in cycle {cycle}")
        self.signals[cycle] |= signals

    def access(self, access: Access, operand: int | None = None) -> None:
        """`operand` is what the instruction holds, where the hardware computes the address."""
        self.accesses.append(access)
        self.set(access.cycle, **{access.port: access.address if operand is None else operand})
        if access.writes:
            self.set(access.cycle, write=1)

    def finished(self) -> "Timeline":
        check(self.accesses)
        self.set(max(access.cycle for access in self.accesses), stop=1)
        return self


def check(accesses: list[Access]) -> None:
    """The pipeline must leave memory as if the operations had run one by one."""
    ports: set[tuple[int, str]] = set()
    written: dict[int, int] = {}
    used: dict[int, int] = {}
    for access in accesses:
        cycle, address = access.cycle, access.address
        if (cycle, access.port) in ports:
            raise HazardError(f"port {access.port} is needed twice in cycle {cycle}")
        if cycle <= (used if access.writes else written).get(address, cycle - 1):
            raise HazardError(f"word {address} is accessed out of order in cycle {cycle}")
        ports.add((cycle, access.port))
        used[address] = max(cycle, used.get(address, cycle))
        if access.writes:
            written[address] = cycle
