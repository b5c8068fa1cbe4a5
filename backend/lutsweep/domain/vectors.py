from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

from lutsweep.domain.uploads import Line

MAX_VECTORS = 10_000


class VectorFile(BaseModel):
    """Known answers for one algorithm. Other keys, such as `source`, are for people."""

    algorithm: Line
    vectors: Annotated[list[dict[str, JsonValue]], Field(min_length=1, max_length=MAX_VECTORS)]

    @property
    def name(self) -> str:
        return self.algorithm.strip().lower()
