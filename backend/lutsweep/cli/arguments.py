"""Turns what users type into the parts of a request."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lutsweep.errors import InvalidRequestError


def split(arguments: Iterable[str]) -> list[str]:
    """`-t a,b -t c` gives a, b and c."""
    return [item.strip() for text in arguments for item in text.split(",") if item.strip()]


def parameters(arguments: Iterable[str]) -> dict[str, list[str]]:
    chosen: dict[str, list[str]] = {}
    for text in arguments:
        name, equals, values = text.partition("=")
        if not (equals and name.strip()):
            raise InvalidRequestError(f"Write a parameter as NAME=V1,V2, not as {text!r}.")
        chosen.setdefault(name.strip(), []).extend(split([values]))
    return chosen


def combination(text: str) -> dict[str, list[str]]:
    """`W=8,16 DEPTH=4`, or with a comma for the space."""
    return parameters(re.split(r"[,;\s]+(?=\w+\s*=)", text.strip()))


def json_file(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InvalidRequestError(f"{path} is not valid JSON: {error}") from None
