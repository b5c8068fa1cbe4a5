import type { Area, Block } from "../api/types";
import { formatCount } from "../format";

const RESOURCES: [keyof Area, string][] = [
  ["luts", "LUTs"],
  ["ffs", "FFs"],
  ["brams", "BRAM"],
  ["dsps", "DSPs"],
];

/** The resources, with their names, that any of these areas has. */
export function usedResources(...areas: (Area | null)[]) {
  return RESOURCES.filter(([resource]) => areas.some((area) => area?.[resource]));
}

/** A block's total, marked if it is only inferred. */
export function formatTotal({ total, approximate }: Block, resource: keyof Area): string {
  return `${approximate.includes(resource) ? "≈ " : ""}${formatCount(total[resource])}`;
}
