import type { Core, SweepRequest, Value } from "../api/types";

/** The chosen values of each of a core's parameters. */
export type Params = Record<string, Value[]>;

/** A sweep while it is being put together. */
export interface Draft {
  name: string;
  cores: Record<string, Params>;
  targets: string[];
  strategies: string[];
  /** A string while the field holds no number. */
  seeds: number | string;
}

/** As in the API, a parameter that the preset leaves out takes its default. */
export function presetParams(core: Core, preset: Params = {}): Params {
  return Object.fromEntries(core.parameters.map((p) => [p.name, preset[p.name] ?? [p.default]]));
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function countVariants(...cores: Params[]): number {
  return cores
    .map((params) => Object.values(params).reduce((count, values) => count * values.length, 1))
    .reduce((sum, count) => sum + count, 0);
}

export function countPoints({ cores, targets, strategies }: Draft): number {
  return countVariants(...Object.values(cores)) * targets.length * strategies.length;
}

/** What the user has yet to do, or null. Whether the choices are valid is for the API to say. */
export function nextStep({ cores, targets, strategies, seeds }: Draft): string | null {
  if (Object.keys(cores).length === 0) return "Choose a core.";
  for (const [core, params] of Object.entries(cores)) {
    const empty = Object.keys(params).find((name) => params[name]?.length === 0);
    if (empty) return `Choose a value for ${empty} of ${core}.`;
  }
  if (targets.length === 0) return "Choose a target.";
  if (strategies.length === 0) return "Choose a strategy.";
  return seeds === "" ? "Enter the number of seeds." : null;
}

export function toRequest({ cores, seeds, ...rest }: Draft): SweepRequest {
  return {
    ...rest,
    cores: Object.entries(cores).map(([core, params]) => ({ core, params })),
    seeds: Number(seeds),
  };
}
