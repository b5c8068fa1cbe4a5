import type { Result } from "../api/types";
import { formatCount, formatFixed, MISSING, plural, shortDigest } from "../format";

/** How one field of a result is named and printed, in the table and on the result's page. */
export interface Field {
  /** The API's name, which is also its sort key. */
  id: keyof Result;
  label: string;
  unit?: string;
  help?: string;
  text: (row: Result) => string;
  /** A line under the value that is needed to read it rightly. */
  note?: (row: Result) => string | null;
  numeric?: boolean;
  largestFirst?: boolean;
  /** A value that all rows share is stated once, above the table. */
  foldable?: boolean;
  /** False where the field would tell the reader nothing. */
  matters?: (rows: Result[]) => boolean;
}

type FigureId = {
  [Id in keyof Result]: Result[Id] extends number | null ? Id : never;
}[keyof Result];

function figure(
  id: FigureId,
  label: string,
  { decimals, ...rest }: Partial<Field> & { decimals?: number },
): Field {
  const text = (row: Result) =>
    decimals === undefined ? formatCount(row[id]) : formatFixed(row[id], decimals);
  return { id, label, text, numeric: true, ...rest };
}

const MHZ_DECIMALS = 1;
const RATE = { unit: "Mbps", decimals: 1, largestFirst: true };
const hasTargets = (rows: Result[]) => rows.some((row) => row.target !== null);
const hasCells = (rows: Result[]) => rows.some((row) => row.kge !== null);
const hasFpgas = (rows: Result[]) => rows.some((row) => row.target !== null && row.kge === null);
const BEFORE_LAYOUT = "An estimate before layout: cell delays with no wires, and an ideal clock.";

function seedSpread({ seeds, fmax_min_mhz, fmax_max_mhz }: Result): string | null {
  if (seeds === null) return null;
  const range = [fmax_min_mhz, fmax_max_mhz].map((mhz) => formatFixed(mhz, MHZ_DECIMALS));
  return seeds === 1 ? "1 seed" : `${range.join("–")}, ${plural(seeds, "seed")}`;
}

function mixesRevisions(rows: Result[]): boolean {
  const revisions = new Map(rows.map((row) => [row.core, row.revision]));
  return rows.some((row) => row.revision !== revisions.get(row.core));
}

export function strategyText({ strategy, strategy_version }: Result): string {
  return strategy === null ? MISSING : `${strategy} v${strategy_version ?? MISSING}`;
}

/** A name that only some cores give their rows. */
function qualifier(id: "operation" | "form", label: string, help: string): Field {
  const matters = (rows: Result[]) => rows.some((row) => row[id] !== null);
  return { id, label, help, text: (row) => row[id] ?? MISSING, foldable: true, matters };
}

const IDENTITY: Field[] = [
  { id: "core", label: "Core", text: (row) => row.core, foldable: true },
  { id: "variant", label: "Variant", text: (row) => row.variant || "default" },
  {
    id: "revision",
    label: "Revision",
    help: "The hash of the core's sources. These rows were measured on different ones.",
    text: (row) => shortDigest(row.revision),
    matters: mixesRevisions,
  },
  { id: "algorithm", label: "Algorithm", text: (row) => row.algorithm ?? MISSING, foldable: true },
  qualifier("operation", "Operation", "Which use of the algorithm was measured."),
  qualifier("form", "Form", "Which of the core's family-specific sources were built."),
  {
    id: "target",
    label: "Target",
    text: (row) => row.target ?? MISSING,
    foldable: true,
    matters: hasTargets,
  },
  { id: "strategy", label: "Strategy", text: strategyText, foldable: true, matters: hasTargets },
  { id: "status", label: "Status", text: (row) => row.status },
];

const FIGURES: Field[] = [
  figure("luts", "LUTs", {
    help: "LUT sites that the core alone occupies. LUTs of different families do not compare.",
    matters: hasFpgas,
  }),
  figure("kge", "Area", {
    unit: "kGE",
    help: "Standard-cell area, in thousands of two-input NAND gates.",
    decimals: 2,
    matters: hasCells,
  }),
  figure("ffs", "FFs", { help: "Flip-flops of the core alone.", matters: hasTargets }),
  figure("brams", "BRAM", {
    unit: "18 kbit",
    help: "Block RAM, in blocks of 18 kbit.",
    foldable: true,
    matters: hasFpgas,
  }),
  figure("dsps", "DSPs", { foldable: true, matters: hasFpgas }),
  figure("logic_levels", "Levels", {
    unit: "of logic",
    help: "LUTs on the deepest combinational path.",
    matters: hasFpgas,
  }),
  figure("fmax_mhz", "Fmax", {
    unit: "MHz",
    help: "After routing: the median over the seeds, with their range.",
    decimals: MHZ_DECIMALS,
    note: seedSpread,
    largestFirst: true,
    matters: hasFpgas,
  }),
  figure("estimated_fmax_mhz", "Est. clock", {
    unit: "MHz",
    help: BEFORE_LAYOUT,
    decimals: MHZ_DECIMALS,
    largestFirst: true,
    matters: hasCells,
  }),
  figure("cycles_per_block", "Cycles", {
    unit: "per block",
    help: "The steady-state mean in simulation, with every stream busy, without host transfers.",
  }),
  figure("latency_cycles", "Latency", { unit: "cycles", help: "The time of one block." }),
  figure("streams", "Streams", {
    help: "The number of independent messages that the throughput needs.",
    foldable: true,
  }),
  figure("throughput_mbps", "Throughput", {
    ...RATE,
    help: "Block bits × Fmax / cycles per block, with every stream busy.",
    matters: hasFpgas,
  }),
  figure("sustained_mbps", "Sustained", {
    ...RATE,
    help: "Throughput with the host transfers included.",
    matters: (rows) => rows.some((row) => row.sustained_mbps !== row.throughput_mbps),
  }),
  figure("single_stream_mbps", "One stream", {
    ...RATE,
    help: "Block bits × Fmax / latency: the rate when each block waits for the last.",
    matters: (rows) => rows.some((row) => row.single_stream_mbps && row.streams !== 1),
  }),
  figure("one_block_mbps", "One block", {
    ...RATE,
    help: "The rate for a message of one block, with the work that follows the last block.",
    matters: (rows) => rows.some((row) => row.one_block_mbps !== null),
  }),
  figure("mbps_per_lut", "Efficiency", {
    unit: "Mbps/LUT",
    help: "Throughput / LUTs.",
    decimals: 3,
    largestFirst: true,
    matters: hasFpgas,
  }),
  figure("estimated_mbps", "Est. throughput", { ...RATE, help: BEFORE_LAYOUT, matters: hasCells }),
  figure("estimated_kbps_per_ge", "Est. efficiency", {
    unit: "kbps/GE",
    help: BEFORE_LAYOUT,
    decimals: 1,
    largestFirst: true,
    matters: hasCells,
  }),
];

export const TABLE_FIELDS = [...IDENTITY, ...FIGURES];

/** A result's own page has room for the rest of what its rates are made from. */
const ALL_FIGURES = [
  ...FIGURES,
  figure("block_bits", "Block", { unit: "bits" }),
  figure("io_cycles", "Host transfers", { unit: "cycles" }),
  figure("one_block_cycles", "One block", { unit: "cycles" }),
];

/** An FPGA's row has no use for the figures of standard cells, nor the other way round. */
export function figuresOf(row: Result): Field[] {
  const foreign = hasCells([row]) ? hasFpgas : hasCells;
  return ALL_FIGURES.filter((field) => field.matters !== foreign);
}

export function labelWithUnit({ label, unit }: Field): string {
  return unit ? `${label} (${unit})` : label;
}
