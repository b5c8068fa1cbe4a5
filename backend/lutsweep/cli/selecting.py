"""From the cores, files and values on a command line to the cores of a request."""

from collections.abc import Sequence
from pathlib import Path

from lutsweep.cli import arguments, uploading
from lutsweep.cli.gathering import gather, is_path
from lutsweep.cli.output import notes
from lutsweep.cli.uploading import Hints
from lutsweep.client import Client, Json
from lutsweep.errors import InvalidRequestError


def selections(
    client: Client,
    words: Sequence[str],
    hints: Hints,
    param: Sequence[str],
    preset: str | None,
    exclude: Sequence[str],
) -> list[Json]:
    """All the files and folders among `words` make one core, which is uploaded here."""
    params, rules = arguments.parameters(param), list(map(arguments.combination, exclude))
    paths = [word for word in words if is_path(word) or _is_folder(client, word)]
    named = [name.partition("@") for name in arguments.split(w for w in words if w not in paths)]
    chosen = [{"core": name, "revision": revision or None} for name, _, revision in named]
    shared = {"params": params, "preset": preset, "exclude": rules}
    if not paths:
        if hints != Hints():
            raise InvalidRequestError(
                "--top, -D, -I, --as and --fusesoc-target are for files and folders, and "
                f"{' '.join(words)} is neither."
            )
        return [core | shared for core in chosen]

    others = {core["name"]: core for core in client.every("/cores")} if chosen else {}
    views = [others.get(str(core["core"]).lower()) for core in chosen]
    theirs = {name for view in views for name in params if _has(view, name)}
    own_params = {name: values for name, values in params.items() if name not in theirs}
    own = uploading.send(client, gather(paths, hints.include or []), hints, own_params)["core"]
    chosen.append({"core": own["name"], "revision": own["revision"]})
    views.append(own)

    # Different designs have different parameters. What no core has goes to all, to be refused.
    def takes(view: Json | None, name: str) -> bool:
        return _has(view, name) or not any(_has(other, name) for other in views)

    with_preset = [view for view in views if view and (preset or "").lower() in view["presets"]]
    return [
        core
        | {
            "params": {name: values for name, values in params.items() if takes(view, name)},
            "exclude": [rule for rule in rules if all(takes(view, name) for name in rule)],
            "preset": preset if view in with_preset or not with_preset else None,
        }
        for core, view in zip(chosen, views, strict=True)
    ]


def _has(core: Json | None, name: str) -> bool:
    return core is not None and any(p["name"].lower() == name.lower() for p in core["parameters"])


def _is_folder(client: Client, word: str) -> bool:
    """A folder comes before an earlier upload of it, but never before a bundled core."""
    if not (word and Path(word).is_dir()):
        return False
    if any(core["name"] == word and not core["uploaded"] for core in client.every("/cores")):
        notes.print(f"Running the bundled {word}. For the folder, write ./{word}", style="yellow")
        return False
    return True
