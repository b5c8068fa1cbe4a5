"""A design's instances as a tree, with the copies that a generate loop made folded into one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.origins import Instance, SourceLine
from lutsweep.domain.targets import Area


class Block(Model):
    name: str = Field(description="`[*]` stands for the indices of several copies.")
    module: str
    copies: int = Field(description="In the whole design. The areas are those of all together.")
    source: SourceLine | None
    own: Area = Field(description="Without the blocks inside it.")
    total: Area
    approximate: list[str] = Field(description="The resources whose total is only inferred.")
    blocks: list["Block"]


def added(areas: Iterable[Area]) -> Area:
    total: Counter[str] = Counter()
    for area in areas:
        total.update(area.model_dump())
    return Area.model_validate(total)


def fold(instances: list[Instance]) -> Block:
    children: dict[int | None, list[int]] = defaultdict(list)
    for place, instance in enumerate(instances):
        children[instance.parent].append(place)

    def block(places: list[int]) -> Block:
        copies = [instances[place] for place in places]
        alike: dict[tuple[str, str], list[int]] = defaultdict(list)
        for child in (child for place in places for child in children[place]):
            alike[_without_indices(instances[child].name), instances[child].module].append(child)
        blocks = sorted(map(block, alike.values()), key=lambda b: (-b.total.luts, -b.total.ffs))
        first, own = copies[0], added(copy.own for copy in copies)
        one_name = all(copy.name == first.name for copy in copies)
        return Block(
            name=first.name if one_name else _without_indices(first.name),
            module=first.module,
            copies=len(copies),
            source=first.source,
            own=own,
            approximate=sorted({resource for copy in copies for resource in copy.approximate}),
            total=added([own, *(inner.total for inner in blocks)]),
            blocks=blocks,
        )

    return block(children[None])


def area_by_module(instances: Iterable[Instance]) -> dict[str, Area]:
    owned = defaultdict(list)
    for instance in instances:
        owned[instance.module].append(instance.own)
    return {module: added(areas) for module, areas in owned.items()}


def _without_indices(name: str) -> str:
    return re.sub(r"\[-?\d+\]", "[*]", name)
