"""Core manifests, and the variants that their parameters span."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from lutsweep.domain.base import Model, choose
from lutsweep.domain.digest import digest_bytes, digest_data
from lutsweep.errors import InvalidRequestError

Value = bool | int | str
# These go into tool scripts, so they keep to an alphabet that needs no quoting.
Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
RelativePath = Annotated[str, StringConstraints(pattern=r"^(\w[\w-]*/)*\w[\w-]*\.\w+$")]


def spell(value: Value) -> str:
    return str(value).lower()


class Restriction(Model):
    families: list[str]
    reason: str


class Choice(Model):
    value: Value
    label: str | None = None
    """How to show the value, where that is not how it is typed."""
    description: str = ""
    hdl: dict[Identifier, int]
    size: float = 1
    """Rough factor on the design's size, so that the longest jobs can start first."""
    refused: Restriction | None = None
    only: Restriction | None = None

    def refusal(self, family: str) -> str | None:
        """Why this value cannot be built for a family, if it cannot."""
        if self.refused and family in self.refused.families:
            return self.refused.reason
        return self.only.reason if self.only and family not in self.only.families else None


class Parameter(Model):
    name: str
    description: str
    default: Value
    choices: list[Choice]

    def choice(self, value: Value) -> Choice:
        spelt = {spell(choice.value): choice for choice in self.choices}
        return choose(f"value of {self.name}", spell(value), spelt)


class Workload(Model):
    """An algorithm that a core runs. Each gives a result row of its own."""

    algorithm: str
    operation: str | None = None
    """Tells apart two uses of one algorithm, such as encrypt and decrypt."""
    block_bits: int
    when: dict[str, list[Value]] = {}

    def applies_to(self, params: Mapping[str, Value]) -> bool:
        return all(params[name] in values for name, values in self.when.items())


class Bench(Model):
    driver: Identifier
    files: list[RelativePath]


class Form(Model):
    """Sources that some families build in a way of their own, from their primitives."""

    name: str
    families: list[str] = []
    """Empty for the form that serves every other family."""
    sources: list[RelativePath]
    models: list[RelativePath] = []
    """How the primitives behave. Only the simulator reads these."""


class Manifest(Model):
    title: str
    summary: str
    paper: str
    top: Identifier
    clock: Identifier = "clk"
    sources: list[RelativePath]
    forms: list[Form] = []
    bench: Bench
    hdl: dict[Identifier, int] = {}
    """Parameters of the top module that every variant shares."""
    parameters: list[Parameter] = []
    workloads: list[Workload]
    presets: dict[str, dict[str, list[Value]]] = {}

    def parameter(self, name: str) -> Parameter:
        return choose(f"parameter of {self.title}", name, {p.name: p for p in self.parameters})

    def form(self, family: str | None) -> Form | None:
        own = [form for form in self.forms if family in form.families]
        return next(iter(own or [form for form in self.forms if not form.families]), None)

    @model_validator(mode="after")
    def _names_only_its_own_values(self) -> Self:
        defaults = {p.name: [p.default] for p in self.parameters}
        for selection in [defaults, *self.presets.values(), *(w.when for w in self.workloads)]:
            for name, values in selection.items():
                for value in values:
                    self.parameter(name).choice(value)
        return self


@dataclass(frozen=True)
class Core:
    """One revision of a core: its manifest, and the content of every file that it needs."""

    name: str
    manifest: Manifest
    files: Mapping[str, bytes]

    @cached_property
    def digests(self) -> dict[str, str]:
        return {path: digest_bytes(content) for path, content in self.files.items()}

    @cached_property
    def revision(self) -> str:
        return digest_data([self.manifest.model_dump(mode="json"), self.digests])

    def variants(
        self,
        selection: Mapping[str, Sequence[Value]],
        *,
        preset: str | None = None,
        all_values: bool = False,
    ) -> list["Variant"]:
        """Every combination of the selected values, which override the preset's.

        A parameter that neither names takes its default, or with `all_values` each value.
        """
        manifest = self.manifest
        chosen: dict[str, list[Value]] = {}
        for name, values in selection.items():
            chosen.setdefault(manifest.parameter(name).name, []).extend(values)
        if preset is not None:
            chosen = choose(f"preset of {self.name}", preset, manifest.presets) | chosen

        def choices(parameter: Parameter) -> list[Choice]:
            if parameter.name not in chosen:
                return parameter.choices if all_values else [parameter.choice(parameter.default)]
            picked = [parameter.choice(value) for value in chosen[parameter.name]]
            if not picked:
                raise InvalidRequestError(f"Give {parameter.name} of {self.name} a value.")
            return [choice for choice in parameter.choices if choice in picked]

        return [Variant(self, picked) for picked in product(*map(choices, manifest.parameters))]


@dataclass(frozen=True)
class Variant:
    core: Core
    choices: tuple[Choice, ...]

    @cached_property
    def params(self) -> dict[str, Value]:
        pairs = zip(self.core.manifest.parameters, self.choices, strict=True)
        return {parameter.name: choice.value for parameter, choice in pairs}

    @property
    def label(self) -> str:
        pairs = zip(self.params, self.choices, strict=True)
        return " ".join(f"{name}={choice.label or spell(choice.value)}" for name, choice in pairs)

    @property
    def rank(self) -> int:
        """Its place among the core's variants, with the first parameter changing fastest."""
        pairs = list(zip(self.core.manifest.parameters, self.choices, strict=True))
        rank = 0
        for parameter, choice in reversed(pairs):
            rank = rank * len(parameter.choices) + parameter.choices.index(choice)
        return rank

    @property
    def hdl_parameters(self) -> dict[str, int]:
        chosen = {name: value for choice in self.choices for name, value in choice.hdl.items()}
        return self.core.manifest.hdl | chosen

    @property
    def size(self) -> float:
        return prod(choice.size for choice in self.choices)

    def check_buildable(self, family: str) -> None:
        for name, choice in zip(self.params, self.choices, strict=True):
            if reason := choice.refusal(family):
                raise InvalidRequestError(
                    f"{self.core.name} with {name}={spell(choice.value)} cannot be built for "
                    f"{family}: {reason}."
                )

    @property
    def workloads(self) -> list[Workload]:
        return [w for w in self.core.manifest.workloads if w.applies_to(self.params)]
