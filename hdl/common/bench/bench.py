"""The one cocotb bench. It reads bench.json and vectors.json, and writes verdict.json."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import cocotb
from driver import BadVectorError, Case, Driver, Exchange, Setup
from link import Link, Pace, WrongAnswerError

SEED = 2015
VERDICT = Path("verdict.json")
PACES = {
    "back to back": Pace(),
    "with gaps": Pace(offer=0.3, take=0.7),
    "under back-pressure": Pace(take=0.3, waits_for_valid=True),
}


@cocotb.test()
async def verify(dut: Any) -> None:
    config = json.loads(Path("bench.json").read_text())
    for name, value in config["parameters"].items():
        assert int(dut[name].value) == value, f"Parameter {name} did not become {value}."
    try:
        figures = await _verify(dut, config)
    except (BadVectorError, WrongAnswerError) as error:
        cause = "bad_vectors" if isinstance(error, BadVectorError) else "wrong_answer"
        VERDICT.write_text(json.dumps({"failure": {"cause": cause, "message": str(error)}}))
        raise
    VERDICT.write_text(json.dumps({"figures": figures}))


async def _verify(dut: Any, config: Mapping[str, Any]) -> dict[str, Any]:
    random = Random(SEED)
    setup = Setup(config["algorithm"], config["operation"], config["parameters"])
    driver: Driver = import_module(config["driver"]).create(setup)
    link = Link(dut, config["clock"], random)

    def exchanges(kind: str, cases: list[Case]) -> dict[str, Exchange]:
        named = {}
        for number, case in enumerate(cases, start=1):
            try:
                if driver.runs(case):
                    named[f"{kind} {number}"] = driver.exchange(case, random)
            except BadVectorError as error:
                raise BadVectorError(f"{kind} {number} is unusable: {error}.") from None
        return named

    def random_exchanges() -> dict[str, Exchange]:
        cases = [driver.random_case(random) for _ in range(driver.cases_a_pace)]
        return exchanges("Random case", cases)

    async def check(named: Mapping[str, Exchange], pace: str) -> None:
        beats = [beat for exchange in named.values() for beat in exchange.beats]
        words = sum(len(exchange.expected) for exchange in named.values())
        outputs = iter((await link.run(beats, words, PACES[pace])).outputs)
        for name, exchange in named.items():
            got = [next(outputs) for _ in exchange.expected]
            if mismatch := driver.mismatch(exchange, got):
                raise WrongAnswerError(f"{name}, run {pace}, gave a wrong answer: {mismatch}.")
        cocotb.log.info("%d cases passed %s", len(named), pace)

    known = exchanges("Vector", json.loads(Path("vectors.json").read_bytes())["vectors"])
    if not known:
        raise BadVectorError("Every vector needs a feature that this variant leaves out.")
    await link.reset()
    await check(known, "back to back")
    for pace in PACES:
        await check(random_exchanges(), pace)
    cycles = await driver.count_cycles(link, random)
    await link.expect_silence(cycles.latency_cycles + 2)

    # A reset in mid-block drops that block, and leaves the core fit for the next.
    name, exchange = random_exchanges().popitem()
    await link.run(exchange.beats[: exchange.busy_after], 0, Pace(take=0))
    await link.idle(cycles.latency_cycles // 2)
    await link.reset()
    await link.expect_silence(cycles.latency_cycles + 2)
    await check({f"{name} after a reset": exchange}, "back to back")

    cocotb.log.info("%s", cycles)
    random_cases = len(PACES) * driver.cases_a_pace + 1
    return asdict(cycles) | {"known_answers": len(known), "random_cases": random_cases}
