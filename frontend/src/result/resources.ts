import type { Area, Block } from "../api/types";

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

/** Whether any of a block's total was given to it by inference. */
export function isInferred(block: Block, resource: keyof Area): boolean {
  return block.inferred[resource] > 0 || block.blocks.some((inner) => isInferred(inner, resource));
}
