"""Core manifests, and the variants that their parameters span."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from lutsweep.domain.base import Model, choose
from lutsweep.domain.digest import digest_bytes, digest_data
from lutsweep.domain.uploads import Check, Upload
from lutsweep.domain.uploads import Identifier as Identifier
from lutsweep.domain.values import HdlType, Setting, expand
from lutsweep.domain.values import Value as Value
from lutsweep.errors import InvalidRequestError, UnknownChoiceError

MAX_VARIANTS = 20_000
MAX_ALWAYS_SHOWN = 4
"""With more parameters than this, an upload's variants are named by what differs."""

Selection = Mapping[str, Sequence[Value]]
RelativePath = Annotated[str, StringConstraints(pattern=r"^(\w[\w-]*/)*\w[\w-]*\.\w+$")]


def spell(value: Value) -> str:
    return str(value).lower()


def is_none(value: object) -> bool:
    """Fields that only uploads have stay out of dumps, and so of bundled cores' hashes."""
    return value is None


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
    default: Value | None
    """Null where the HDL works it out, as from the other parameters."""
    choices: list[Choice]
    """Empty for a parameter that takes any value of its type."""
    type: HdlType | None = Field(default=None, exclude_if=is_none)
    """Only an upload's parameters have one. They are the top module's own."""

    def choice(self, value: Value) -> Choice:
        if self.type is None:
            spelt = {spell(choice.value): choice for choice in self.choices}
            return choose(f"value of {self.name}", spell(value), spelt)
        choice = Choice(value=self.type.parse(self.name, value), hdl={})
        if self.choices and choice not in self.choices:
            legal = [_shown(choice.value) for choice in self.choices]
            raise UnknownChoiceError(f"value of {self.name}", _shown(value), legal)
        return choice

    def pick(self, values: Iterable[Value]) -> list[Choice]:
        """The distinct choices that these values and ranges stand for."""
        is_text = self.type is not None and self.type.kind == "string"
        picked = {c.value: c for c in map(self.choice, values if is_text else expand(values))}
        return [c for c in self.choices if c.value in picked] or list(picked.values())

    def place(self, choice: Choice | None) -> tuple[Fraction, Fraction]:
        """A part of [0, 1) that orders a typed value. The default's is large: most keep it."""
        assert self.type
        eighth = Fraction(1, 8)
        if choice is None or choice.value == self.default:
            return eighth, 7 * eighth
        low, high = self.type.place(choice.value)
        below = self.default is not None and low < self.type.place(self.default)[0]
        start = 0 if below else 7 * eighth
        return start + low * eighth, start + high * eighth


def _shown(value: Value) -> str:
    return value if isinstance(value, str) else spell(value)


def named(parameters: Sequence[Parameter], name: str, core: str) -> Parameter:
    """In either letter case, unless that would leave two to choose from."""
    alike = [p for p in parameters if p.name.lower() == name.strip().lower()]
    if len(alike) > 1:
        alike = [p for p in alike if p.name == name.strip()]
    if not alike:
        raise UnknownChoiceError(f"parameter of {core}", name, (p.name for p in parameters))
    return alike[0]


def resolved(
    parameters: Sequence[Parameter], given: Selection, core: str
) -> dict[str, list[Value]]:
    """With names and values spelt as a variant's are, and ranges written out."""
    spelt: dict[str, list[Value]] = {}
    for name, values in given.items():
        parameter = named(parameters, name, core)
        spelt.setdefault(parameter.name, []).extend(c.value for c in parameter.pick(values))
    return spelt


class Workload(Model):
    """An algorithm that a core runs. Each gives a result row of its own."""

    algorithm: str
    operation: str | None = None
    """Tells apart two uses of one algorithm, such as encrypt and decrypt."""
    block_bits: int | None = None
    """None for a workload that has no throughput. Only a sweep that verifies runs it."""
    when: dict[str, list[Value]] = {}
    check: Check | None = Field(default=None, exclude_if=is_none)
    """An upload's, in place of the manifest's bench."""

    def applies_to(self, params: Mapping[str, Value]) -> bool:
        return _matches(self.when, params)


def _matches(selection: Selection, params: Mapping[str, Value]) -> bool:
    return all(params.get(name) in values for name, values in selection.items())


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
    clock: Identifier | None = "clk"
    """The one that a bench drives and counts."""
    sources: list[str]
    forms: list[Form] = []
    bench: Bench | None = None
    hdl: dict[Identifier, int] = {}
    """Parameters of the top module that every variant shares."""
    parameters: list[Parameter] = []
    workloads: list[Workload] = []
    presets: dict[str, dict[str, list[Value]]] = {}
    upload: Upload | None = Field(default=None, exclude_if=is_none)

    def parameter(self, name: str) -> Parameter:
        return named(self.parameters, name, self.title)

    def form(self, family: str | None) -> Form | None:
        own = [form for form in self.forms if family in form.families]
        return next(iter(own or [form for form in self.forms if not form.families]), None)

    @model_validator(mode="after")
    def _names_only_its_own_values(self) -> Self:
        defaults = {p.name: [p.default] for p in self.parameters if p.default is not None}
        if self.bench is None and any(workload.check is None for workload in self.workloads):
            raise ValueError("workloads need a bench")
        for selection in [defaults, *self.presets.values(), *(w.when for w in self.workloads)]:
            resolved(self.parameters, selection, self.title)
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

    @property
    def uploaded(self) -> bool:
        return self.manifest.upload is not None

    def variants(
        self,
        selection: Selection,
        *,
        preset: str | None = None,
        all_values: bool = False,
        exclude: Iterable[Selection] = (),
    ) -> list["Variant"]:
        """Every combination of the selected values, which override the preset's.

        A parameter that neither names takes its default, or with `all_values` each listed value.
        """
        manifest = self.manifest
        chosen = resolved(manifest.parameters, selection, manifest.title)
        if preset is not None:
            chosen = choose(f"preset of {self.name}", preset, manifest.presets) | chosen

        def choices(parameter: Parameter) -> Sequence[Choice | None]:
            if parameter.name in chosen:
                if picked := parameter.pick(chosen[parameter.name]):
                    return picked
                raise InvalidRequestError(f"Give {parameter.name} of {self.name} a value.")
            if all_values and parameter.choices:
                return parameter.choices
            return [None if parameter.default is None else parameter.choice(parameter.default)]

        axes = {parameter.name: choices(parameter) for parameter in manifest.parameters}
        if (count := prod(map(len, axes.values()))) > MAX_VARIANTS:
            raise InvalidRequestError(
                f"These values make {count:,} variants, and the limit is {MAX_VARIANTS:,}."
            )
        excluded = [resolved(manifest.parameters, rule, manifest.title) for rule in exclude]
        excluded += manifest.upload.exclude if manifest.upload else []
        every = (
            Variant(self, {name: c for name, c in zip(axes, picked, strict=True) if c})
            for picked in product(*axes.values())
        )
        if kept := [v for v in every if not any(_matches(rule, v.params) for rule in excluded)]:
            return kept
        raise InvalidRequestError(f"Every one of these variants of {self.name} is excluded.")


@dataclass(frozen=True)
class Variant:
    core: Core
    choices: Mapping[str, Choice]
    """By parameter. One that is left to the HDL to work out is absent."""

    @cached_property
    def params(self) -> dict[str, Value]:
        return {name: choice.value for name, choice in self.choices.items()}

    @property
    def label(self) -> str:
        shown = self.choices
        if self.core.uploaded and len(self.core.manifest.parameters) > MAX_ALWAYS_SHOWN:
            shown = {p.name: self.choices[p.name] for p in self._changed}
        words = [f"{name}={choice.label or _shown(choice.value)}" for name, choice in shown.items()]
        return " ".join(words) or ("defaults" if self.core.uploaded else "")

    @property
    def rank(self) -> int:
        """Its place among the core's variants, with the first parameter changing fastest."""
        slowest_first = self.core.manifest.parameters[::-1]
        if self.core.uploaded:
            # Its values cannot be counted, so each narrows an interval, as in arithmetic coding.
            start, width = Fraction(0), Fraction(2**63)
            for parameter in slowest_first:
                low, high = parameter.place(self.choices.get(parameter.name))
                start, width = start + width * low, width * (high - low)
            return int(start)
        rank = 0
        for parameter in slowest_first:
            index = parameter.choices.index(self.choices[parameter.name])
            rank = rank * len(parameter.choices) + index
        return rank

    @property
    def hdl_parameters(self) -> dict[str, int]:
        chosen = {name: v for choice in self.choices.values() for name, v in choice.hdl.items()}
        return self.core.manifest.hdl | chosen

    @property
    def settings(self) -> dict[str, Setting]:
        """What an upload's tools must be told. The other parameters stay as the HDL has them."""
        manifest = self.core.manifest
        overridden = manifest.upload.overridden if manifest.upload else []
        return {
            p.name: Setting(type=p.type, value=self.params[p.name])
            for p in manifest.parameters
            if p.type and (p.name in overridden or self.params.get(p.name) != p.default)
        }

    @property
    def _changed(self) -> list[Parameter]:
        return [p for p in self.core.manifest.parameters if self.params.get(p.name) != p.default]

    @property
    def size(self) -> float:
        return prod(choice.size for choice in self.choices.values())

    def check_buildable(self, family: str) -> None:
        for name, choice in self.choices.items():
            if reason := choice.refusal(family):
                raise InvalidRequestError(
                    f"{self.core.name} with {name}={spell(choice.value)} cannot be built for "
                    f"{family}: {reason}."
                )

    @property
    def workloads(self) -> list[Workload]:
        chosen = [w for w in self.core.manifest.workloads if w.applies_to(self.params)]
        return [w.model_copy(update={"block_bits": self._block_bits(w)}) for w in chosen]

    def _block_bits(self, workload: Workload) -> int | None:
        stated = workload.check.stated_bits if workload.check else None
        if not isinstance(stated, str):
            return stated or workload.block_bits
        bits = self.params.get(stated)
        if type(bits) is not int or bits < 1:
            raise InvalidRequestError(f"{stated} is a block's size, so give it a positive number.")
        return bits
