"""Keeps the tile of every placed cell, out of the far larger design that nextpnr writes."""

import json
import re
from typing import Any

from lutsweep.domain.origins import PLACEMENT, Placement
from lutsweep_worker.optional import optional
from lutsweep_worker.workspace import Workspace

ROUTED = "routed.json"
SPACER = "spacer_"
_TILE = re.compile(r"X(?P<x>\d+)/?Y(?P<y>\d+)")


@optional("placement")
def record_placement(workspace: Workspace) -> None:
    (top,) = json.loads(workspace.read(ROUTED), object_hook=_without_wiring)["modules"].values()
    sites = (item for item in top["cells"].items() if not item[0].startswith(SPACER))
    tiles = {name: tile for name, bel in sites if (tile := _TILE.match(bel))}
    placement = Placement(
        cell_name=list(tiles),
        cell_x=[int(tile["x"]) for tile in tiles.values()],
        cell_y=[int(tile["y"]) for tile in tiles.values()],
    )
    workspace.publish(PLACEMENT, placement.model_dump_json().encode())


def _without_wiring(entry: dict[str, Any]) -> Any:
    """Shrinks each cell and net to its site while the rest is still being parsed."""
    return entry["attributes"].get("NEXTPNR_BEL", "") if "hide_name" in entry else entry
