import type { Choice, Core, Parameter, SweepRequest, Value } from "../api/types";

/** The chosen values of each of a core's parameters. Those that were typed are as typed. */
export type Params = Record<string, Value[]>;

/** A sweep while it is being put together. */
export interface Draft {
  name: string;
  cores: Record<string, Params>;
  /** By core, as typed. */
  exclude?: Record<string, string>;
  targets: string[];
  strategies: string[];
  /** A string while the field holds no number. */
  seeds: number | string;
  search?: SearchDraft;
}

export interface SearchDraft {
  kind: "optimise" | "explore";
  figures: string[];
  /** As typed, with commas between them. */
  bounds: string;
  minutes: number | string;
}

/** The values that get a button each. With none, the parameter's values are typed. */
export function offered({ choices, type }: Parameter): (Partial<Choice> & { value: Value })[] {
  if (choices.length > 0) return choices;
  const values = type?.kind === "boolean" ? [false, true] : Object.keys(type?.members ?? {});
  return values.map((value) => ({ value }));
}

/** As in the API, a parameter that the preset leaves out takes its default. */
export function presetParams(core: Core, preset: Params = {}): Params {
  const defaults = core.parameters.flatMap((p): [string, Value[]][] =>
    p.default === null || (p.type && offered(p).length === 0) ? [] : [[p.name, [p.default]]],
  );
  return { ...Object.fromEntries(defaults), ...preset };
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

function tidied(values: Value[]): Value[] {
  return values.map((v) => (typeof v === "string" ? v.trim() : v)).filter((v) => v !== "");
}

/** How many values a range stands for. It is the API that writes them out, or refuses. */
function span(value: Value): number {
  const range = /^(-?\d+) *\.\. *(-?\d+)(?: *([:x*]) *(\d+))?$/.exec(String(value));
  if (!range) return 1;
  const [first, last, step] = [Number(range[1]), Number(range[2]), Number(range[4] ?? 1)];
  const multiplies = range[3] === "x" || range[3] === "*";
  const steps = multiplies ? Math.log2(last / first) / Math.log2(step) : (last - first) / step;
  return Number.isFinite(steps) && steps >= 0 ? Math.floor(steps + 1e-9) + 1 : 1;
}

function countValues(values: Value[]): number {
  return tidied(values).reduce<number>((count, value) => count + span(value), 0);
}

/** `A=1 B=2,3; A=4` is two combinations. A word without values is for the API to refuse. */
function combinations(text: string): Params[] {
  const parts = text.split(";").filter((part) => part.trim());
  return parts.map((part) => {
    const terms = part.trim().split(/[,\s]+(?=\w+\s*=)/);
    const pairs = terms.map((term) => term.split("="));
    return Object.fromEntries(
      pairs.map(([name = "", values = ""]) => [name.trim(), values.split(",")]),
    );
  });
}

/** Before any are left out. */
export function countVariants(...cores: Params[]): number {
  return cores
    .map((params) =>
      Object.values(params).reduce((count, values) => count * countValues(values), 1),
    )
    .reduce((sum, count) => sum + count, 0);
}

export function countPoints({ cores, targets, strategies }: Draft): number {
  return countVariants(...Object.values(cores)) * targets.length * strategies.length;
}

/** What the user has yet to do, or null. Whether the choices are valid is for the API to say. */
export function nextStep({ cores, targets, strategies, seeds, search }: Draft): string | null {
  if (Object.keys(cores).length === 0) return "Choose a core.";
  for (const [core, params] of Object.entries(cores)) {
    const empty = Object.keys(params).find((name) => countValues(params[name] ?? []) === 0);
    if (empty) return `Choose a value for ${empty} of ${core}.`;
  }
  if (targets.length === 0) return "Choose a target.";
  if (strategies.length === 0) return "Choose a strategy.";
  if (search && !search.minutes) return "Enter a budget.";
  return seeds === "" ? "Enter the number of seeds." : null;
}

export function toRequest({ cores, exclude, seeds, search, ...rest }: Draft): SweepRequest {
  return {
    ...rest,
    cores: Object.entries(cores).map(([core, params]) => ({
      core,
      params: Object.fromEntries(Object.entries(params).map(([name, v]) => [name, tidied(v)])),
      exclude: combinations(exclude?.[core] ?? ""),
    })),
    seeds: Number(seeds),
    ...(search && {
      kind: search.kind,
      goal: {
        figures: search.figures,
        where: search.bounds.split(/[,;]/).filter((bound) => bound.trim()),
        budget_cpu_s: 60 * Number(search.minutes),
      },
    }),
  };
}
