"""Runs lutsweep's jobs: simulation, synthesis, and place and route."""
