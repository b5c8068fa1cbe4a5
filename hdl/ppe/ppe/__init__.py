"""The compiler of the programmable processing element. Descriptions import these names."""

from ppe.description import Description, Word
from ppe.errors import ProgramError

__all__ = ["Description", "ProgramError", "Word"]
