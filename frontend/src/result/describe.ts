import type { Result } from "../api/types";

export function resultTitle({ core, variant }: Result): string {
  return `${core} ${variant}`.trim();
}

export function describeResult({ id, algorithm, operation, target, form }: Result): string {
  return [`Result ${id}`, algorithm, operation, target ?? "simulation only", form && `${form} form`]
    .filter(Boolean)
    .join(" · ");
}
