"""Schedules, checks and compresses the coprocessors' microcode. `make microcode` runs it."""
