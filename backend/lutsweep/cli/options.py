"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Cores = Annotated[
    list[str],
    typer.Argument(
        metavar="CORE|FOLDER|FILE...",
        help="Cores from 'lutsweep cores', and the files of one design of your own. "
        "Or a sweep file.",
    ),
]
Parameters = Annotated[
    list[str] | None,
    typer.Option(
        "--param",
        "-p",
        metavar="NAME=V1,V2",
        help="Values to sweep over, or ranges: 1..4, 8..32:8, 8..64x2. Repeatable.",
    ),
]
Exclusions = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude", "-x", metavar="A=V,B=V", help="A combination to leave out. Repeatable."
    ),
]
Preset = Annotated[str | None, typer.Option(help="A named set of values, which -p overrides.")]
Vectors = Annotated[
    Path | None,
    typer.Option(
        exists=True,
        dir_okay=False,
        help="Known answers to use in place of the bundled ones. Selects the variants that run "
        "their algorithm.",
    ),
]
SweepName = Annotated[str | None, typer.Option(help="A name for the sweep.")]
Detach = Annotated[bool, typer.Option("--detach", help="Print the sweep's id and return.")]
