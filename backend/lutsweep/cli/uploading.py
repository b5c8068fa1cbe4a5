"""Sends a user's own design to the service."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from rich.prompt import Prompt

from lutsweep.cli import arguments
from lutsweep.cli.gathering import Gathered, gather
from lutsweep.cli.output import notes
from lutsweep.client import Client, Json, RefusedError
from lutsweep.domain.values import expand
from lutsweep.errors import InvalidRequestError
from lutsweep.local.on_demand import connected
from lutsweep.uploads import kinds

Top = Annotated[str | None, typer.Option(help="The top module of your files, if there is doubt.")]
Defines = Annotated[
    list[str] | None,
    typer.Option("--define", "-D", metavar="NAME[=VALUE]", help="A Verilog macro. Repeatable."),
]
Includes = Annotated[
    list[Path] | None,
    typer.Option("--include", "-I", metavar="FOLDER", help="An include folder. Repeatable."),
]
CoreName = Annotated[
    str | None, typer.Option("--as", metavar="NAME", help="Your core's name.  [default: its top's]")
]
FusesocTarget = Annotated[
    str | None, typer.Option(help="The target of a .core file.  [default: synth, or default]")
]
Parameters = Annotated[
    list[str] | None,
    typer.Option("--param", "-p", metavar="NAME=VALUE", help="For one that has no usable default."),
]


@dataclass(frozen=True)
class Hints:
    """What the user says of their files."""

    top: str | None = None
    define: Sequence[str] | None = None
    include: Sequence[Path] | None = None
    name: str | None = None
    fusesoc_target: str | None = None


def send(
    client: Client,
    files: Gathered,
    hints: Hints,
    params: Mapping[str, list[str]],
    *,
    dry_run: bool = False,
) -> Json:
    options = vars(hints) | {
        "include": files.include_dirs,
        "manifest": files.manifest,
        "prefer": files.preferred,
        "param": [f"{name}={next(expand(values))}" for name, values in params.items() if values],
        "dry_run": dry_run,
    }
    try:
        answer = client.upload(files.name, files.content, options)
    except RefusedError as error:
        if error.code != "ambiguous_top" or not (sys.stdin.isatty() and notes.is_terminal):
            raise
        top = Prompt.ask("Which module is the top?", choices=error.choices, console=notes)
        answer = client.upload(files.name, files.content, options | {"top": top})

    core, count = answer["core"], len(answer["sources"])
    notes.print(
        f"{core['name']}@{core['revision'][:8]}: top {core['top']}, {count} "
        f"source{'s' * (count != 1)}, clocks: {', '.join(core['clocks']) or 'none'}."
    )
    for note in answer["notes"]:
        notes.print(note, style="yellow")
    return answer


def init(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FOLDER|FILE...]", help="By default, this folder."),
    ] = None,
    top: Top = None,
    define: Defines = None,
    include: Includes = None,
    param: Parameters = None,
    name: CoreName = None,
    fusesoc_target: FusesocTarget = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the manifest.")] = False,
) -> None:
    """Write a lutsweep.toml with what is found in your files."""
    if any(kinds.ends(path, *kinds.ARCHIVES) for path in paths or []):
        raise InvalidRequestError(
            "A manifest lies beside the sources, so unpack the archive first."
        )
    files = gather(paths or ["."], include or [])
    manifest = files.root / kinds.MANIFEST
    if manifest.exists() and not force:
        raise InvalidRequestError(f"{manifest} exists already. --force replaces it.")
    hints = Hints(top, define, include, name, fusesoc_target)
    with connected(notes) as client:
        answer = send(client, files, hints, arguments.parameters(param or []), dry_run=True)
    manifest.write_text(answer["manifest"], encoding="utf-8")
    notes.print(f"Wrote {manifest}")
