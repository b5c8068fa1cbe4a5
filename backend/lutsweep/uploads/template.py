"""The lutsweep.toml that `lutsweep init` writes."""

import tomlkit

from lutsweep.domain.cores import Parameter
from lutsweep.uploads.inspection import Inspected

_BENCH_EXAMPLE = """
# A bench gives cycles and throughput. With the standard interface, known answers will do:
# [[bench]]
# vectors = "answers.json"
"""


def written(name: str, inspected: Inspected) -> str:
    """Uploading the same files with it gives the same revision."""
    manifest, project = inspected.manifest, inspected.project
    assert manifest.upload
    dialect = manifest.upload.dialect
    sources = tomlkit.array()
    sources.extend(manifest.sources)
    said = project.model_dump(exclude_defaults=True)
    document = tomlkit.document()
    document.update({"name": name, "summary": manifest.summary, "top": manifest.top})
    document.update({"clock": manifest.clock} if manifest.clock else {})
    document["sources"] = sources.multiline(True)
    document.update(dialect.model_dump(exclude_defaults=True))
    document.update({key: said[key] for key in ("exclude", "presets") if key in said})

    parameters = tomlkit.table()
    parameters.comment('as NAME = { default = 8, values = [8, "16..64x2"], description = "…" }')
    entries = {name.lower(): entry for name, entry in said.get("parameters", {}).items()}
    for parameter in manifest.parameters:
        entry = tomlkit.inline_table()
        entry.update(entries.get(parameter.name.lower(), {}))
        entry.comment(_described(parameter))
        parameters[parameter.name] = entry
    document["parameters"] = parameters
    document.update({"bench": said["bench"]} if "bench" in said else {})
    return tomlkit.dumps(document) + ("" if project.bench else _BENCH_EXAMPLE)


def _described(parameter: Parameter) -> str:
    assert parameter.type
    default = (
        "derived" if parameter.default is None else tomlkit.item(parameter.default).as_string()
    )
    return f"{', '.join(parameter.type.members) or parameter.type.kind}; by default {default}"
