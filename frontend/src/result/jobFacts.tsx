import type { ReactNode } from "react";
import type { Job, Result } from "../api/types";
import type { Fact } from "../components/Facts";
import { formatCount, formatTime, humanise, MISSING, shortDigest } from "../format";

const STAGE_NAMES: Record<Job["stage"], string> = {
  simulate: "Simulation",
  synthesise: "Synthesis",
  route: "Place and route",
};

export function jobName({ stage, seed }: Pick<Job, "stage" | "seed">): string {
  return STAGE_NAMES[stage] + (seed === null ? "" : `, seed ${seed}`);
}

/** The figures whose own name does not read well. */
const LABELS: Record<string, string> = {
  luts: "LUTs",
  ffs: "FFs",
  brams: "BRAM",
  dsps: "DSPs",
  kge: "Area (kGE)",
  period_ns: "Estimated period (ns)",
  io_cycles: "Transfer cycles",
  harness_luts: "LUTs of the harness",
  harness_ffs: "FFs of the harness",
  fmax_mhz: "Fmax (MHz)",
  logic_ns: "Logic delay (ns)",
  routing_ns: "Routing delay (ns)",
  in_harness: "Path only in the harness",
};

const DIGEST = /^[0-9a-f]{64}$/;

// The API does not type a job's figures, so a stage can add one without a change here.
export function showValue(value: unknown): ReactNode {
  if (typeof value === "number") return formatCount(value);
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string") return DIGEST.test(value) ? shortDigest(value) : value;
  if (Array.isArray(value)) return value.join(", ") || MISSING;
  const entries = Object.entries(value ?? {});
  if (entries.length === 0) return MISSING;
  return entries.map(([name, inner]) => (
    <div key={name}>
      {LABELS[name] ?? name}: {showValue(inner)}
    </div>
  ));
}

export function strategyFact({ strategy, strategy_version }: Result): Fact {
  return ["Strategy", strategy ? `${strategy} v${strategy_version ?? MISSING}` : MISSING];
}

export function toolFacts(byStage: Partial<Record<string, Job["tools"]>>): Fact[] {
  return Object.entries(STAGE_NAMES)
    .filter(([stage]) => stage in byStage)
    .map(([stage, name]) => [name, showValue(byStage[stage])]);
}

export function jobFacts(job: Job): Fact[] {
  return [
    ...Object.entries(job.figures ?? {}).map(([name, value]): Fact => [
      LABELS[name] ?? humanise(name),
      showValue(value),
    ]),
    ["Job", shortDigest(job.key)],
    ["Started", job.started_at ? formatTime(job.started_at) : MISSING],
  ];
}
