"""Has the tools read an uploaded design. Inspection and jobs share it, so they agree."""
