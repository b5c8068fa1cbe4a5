"""lutsweep: FPGA design-space exploration."""
