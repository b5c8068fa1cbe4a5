from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

MAX_VECTORS = 10_000


class VectorFile(BaseModel):
    """Known answers for one algorithm. Other keys, such as `source`, are for people."""

    algorithm: str
    vectors: Annotated[list[dict[str, JsonValue]], Field(min_length=1, max_length=MAX_VECTORS)]
