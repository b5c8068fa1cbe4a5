"""The cores that a sweep can name."""

from lutsweep import catalog
from lutsweep.context import Context
from lutsweep.domain.base import Model
from lutsweep.domain.cores import Core, Parameter, Value


class CoreView(Model):
    name: str
    title: str
    summary: str
    paper: str
    revision: str
    parameters: list[Parameter]
    algorithms: list[str]
    presets: dict[str, dict[str, list[Value]]]


def available(context: Context) -> dict[str, Core]:
    """The newest revision of each."""
    return catalog.load_cores(context.settings.hdl)
