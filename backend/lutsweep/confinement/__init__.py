"""Running tools on HDL that nobody has vouched for. docs/confinement.md has the rules."""
