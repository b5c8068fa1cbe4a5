"""The types of HDL parameters, and their values as users write them."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count, takewhile
from typing import Literal

from lutsweep.domain.base import Model, choose
from lutsweep.errors import InvalidRequestError

Value = bool | int | str

MAX_RANGE = 1000
MAX_TEXT = 4096
EXACT_IN_JSON = 2**53

_RANGE = re.compile(r"(-?\d{1,18}) *\.\. *(-?\d{1,18})(?: *([:x*]) *(\d{1,18}))?")
_VERILOG_NUMBER = re.compile(r"(-?)([1-9]\d{0,5})?'(s?)([bodh])([\da-f]+)")
_BASES = {"b": 2, "o": 8, "d": 10, "h": 16}
_TRUTHS = {"false": 0, "true": 1}


def expand(values: Iterable[Value]) -> Iterator[Value]:
    """`1..4` stands for every integer in it, `8..32:8` for every eighth, and `8..64x2` doubles."""
    for value in values:
        found = _RANGE.fullmatch(value.strip()) if isinstance(value, str) else None
        if not found:
            yield value
            continue
        first, last, step = int(found[1]), int(found[2]), int(found[4] or 1)
        multiplies = found[3] in ("x", "*")
        if first > last or step < 1 or (multiplies and (first < 1 or step < 2)):
            raise InvalidRequestError(f"The range {value} does not rise to its end.")
        if multiplies:
            yield from takewhile(last.__ge__, (first * step**power for power in count()))
        elif (last - first) // step >= MAX_RANGE:
            raise InvalidRequestError(f"The range {value} has more than {MAX_RANGE:,} values.")
        else:
            yield from range(first, last + 1, step)


def to_number(value: Value) -> int:
    """Reads 12, -3, 0xff, 0b101, 8'hff and true. Raises ValueError for anything else."""
    if isinstance(value, int):
        return int(value)
    text = value.strip().lower().replace("_", "")
    if found := _VERILOG_NUMBER.fullmatch(text):
        minus, bits, signed, base, digits = found.groups()
        number, size = int(digits, _BASES[base]), int(bits or 0)
        if size and number >> size:
            raise ValueError(f"{value} has more than {size} bits")
        if minus:
            return -number
        return number - 2**size if signed and size and number >> (size - 1) else number
    if text in _TRUTHS:
        return _TRUTHS[text]
    return int(text, 10 if text.lstrip("+-").isdecimal() else 0)


class HdlType(Model):
    kind: Literal["integer", "signed", "boolean", "string", "bits", "enum"]
    """`integer` is never negative. `bits` is a wide literal, and is shown in hexadecimal."""
    bits: int = 32
    """The width under the other parameters' defaults."""
    members: dict[str, int] = {}
    """An enum's."""

    def parse(self, name: str, given: Value) -> Value:
        """The one spelling of what was given, so that equal values make equal variants."""
        if len(str(given)) > MAX_TEXT:
            raise InvalidRequestError(f"A value of {name} is longer than {MAX_TEXT:,} characters.")
        if self.kind == "string":
            text = str(given).lower() if isinstance(given, bool) else str(given)
            if not text.isprintable():
                raise InvalidRequestError(f"A value of {name} holds a control character.")
            return quoted[1] if (quoted := re.fullmatch('"(.*)"', text)) else text
        if self.kind == "enum":
            return self._member(name, given)
        try:
            number = to_number(given)
        except ValueError:
            raise self._refusal(name, given) from None
        if self.kind == "boolean":
            if number not in (0, 1):
                raise self._refusal(name, given)
            return bool(number)
        if number < 0 and self.kind != "signed":
            raise self._refusal(name, given)
        return hex(number) if self.kind == "bits" or abs(number) >= EXACT_IN_JSON else number

    def number(self, value: Value) -> int:
        """The bits of a parsed value, as a Verilog design sees them."""
        if self.kind == "string":
            return int.from_bytes(str(value).encode())
        return self.members[str(value)] if self.kind == "enum" else to_number(value)

    def place(self, value: Value) -> tuple[Fraction, Fraction]:
        """A part of [0, 1) for a parsed value. Greater values get later parts."""
        if self.kind == "string":
            start = str(value).encode()[:4].ljust(4, b"\0")
            return Fraction(int.from_bytes(start), 2**32), Fraction(
                int.from_bytes(start) + 1, 2**32
            )
        number = self.number(value)
        low, high = (Fraction(1, 2) + Fraction(n, 2 * abs(n) + 32) for n in (number, number + 1))
        return low, high

    def _member(self, name: str, given: Value) -> str:
        by_number = {str(number): member for member, number in self.members.items()}
        text = str(given).rpartition("::")[2].strip()
        by_name = {member.lower(): member for member in self.members}
        return by_number.get(text) or choose(f"value of {name}", text, by_name)

    def _refusal(self, name: str, given: Value) -> InvalidRequestError:
        wanted = {
            "integer": "a whole number from 0, or a range such as 1..8",
            "signed": "a whole number, or a range such as 1..8",
            "boolean": "true or false",
            "bits": "a literal such as 0xff or 8'hff",
        }
        return InvalidRequestError(f"{name} takes {wanted[self.kind]}, not {given!r}.")


class Setting(Model):
    """A value for a parameter of the top module."""

    type: HdlType
    value: Value
