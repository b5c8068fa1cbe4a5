from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints

from lutsweep.errors import UnknownChoiceError

T = TypeVar("T")
Name = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00-\x1f\x7f]*$")]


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
