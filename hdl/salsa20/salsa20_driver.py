from block_driver import BlockDriver
from driver import Setup
from salsa20_model import core


def create(setup: Setup) -> BlockDriver:
    return BlockDriver(64, {"input": "in_data"}, "output", core)
