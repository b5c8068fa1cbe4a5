import { expect, test } from "vitest";
import type { Result } from "../api/types";
import { arrangeFields } from "./arrangeFields";

const SYNTHESISED = {
  core: "keccak-f",
  revision: "a1",
  operation: null,
  form: null,
  target: "xc6s",
  strategy: "auto",
  strategy_version: 1,
  status: "ok",
  luts: 900,
  ffs: 400,
  brams: 0,
  dsps: 0,
  logic_levels: 3,
  fmax_mhz: null,
  cycles_per_block: 20,
  latency_cycles: 20,
  streams: 1,
  throughput_mbps: null,
  sustained_mbps: null,
  single_stream_mbps: null,
  one_block_mbps: null,
  mbps_per_lut: null,
  kge: null,
} as Result;

function arrange(changes: Partial<Result>[], sortedBy?: string) {
  const rows = changes.map((change) => ({ ...SYNTHESISED, ...change }));
  const { columns, shared, unmeasured } = arrangeFields(rows, sortedBy);
  return {
    columns: columns.map((field) => field.id),
    shared: Object.fromEntries(shared.map(([field, text]) => [field.id, text])),
    unmeasured: unmeasured.map((field) => field.id),
  };
}

test("a shared value is stated once, unless the table is sorted by it", () => {
  expect(arrange([{}, {}]).shared).toMatchObject({ target: "xc6s", brams: "0" });
  expect(arrange([{}, {}], "target").columns).toContain("target");
});

test("a value is not claimed for a row that lacks it", () => {
  expect(arrange([{}, { brams: null }]).columns).toContain("brams");
});

test("an empty column stays while its figures may still come", () => {
  expect(arrange([{}, { status: "running" }]).columns).toContain("fmax_mhz");
  expect(arrange([{}, {}]).unmeasured).toContain("fmax_mhz");
});

test("rows from different sources or strategy versions are told apart", () => {
  expect(arrange([{}, { revision: "b2" }]).columns).toContain("revision");
  expect(arrange([{}, { revision: "b2", core: "aes128" }]).columns).not.toContain("revision");
  expect(arrange([{}, { strategy_version: 2 }]).columns).toContain("strategy");
});

test("the lower rates appear where the throughput alone would mislead", () => {
  const routed = { throughput_mbps: 100, sustained_mbps: 100, single_stream_mbps: 100 };
  expect(arrange([routed]).columns).not.toContain("sustained_mbps");
  expect(arrange([routed]).columns).not.toContain("single_stream_mbps");
  expect(arrange([{ ...routed, sustained_mbps: 90 }]).columns).toContain("sustained_mbps");
  expect(arrange([{ ...routed, streams: 2 }]).columns).toContain("single_stream_mbps");
});
