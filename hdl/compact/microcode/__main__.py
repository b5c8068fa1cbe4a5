from pathlib import Path

from microcode.packages import packages

for path, text in packages().items():
    (Path(__file__).parents[2] / path).write_text(text)
