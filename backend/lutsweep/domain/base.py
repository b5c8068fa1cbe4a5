from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from lutsweep.errors import UnknownChoiceError

T = TypeVar("T")


class Model(BaseModel):
    """Immutable, and strict about its keys: a misspelt one is an error, not a default."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


def choose(what: str, given: str, choices: Mapping[str, T]) -> T:
    """Look up a name as a user typed it. Every name on offer is in lower case."""
    try:
        return choices[given.strip().lower()]
    except KeyError:
        raise UnknownChoiceError(what, given, choices) from None
