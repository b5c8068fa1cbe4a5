import type { Result } from "../api/types";

export function resultTitle({ core, variant }: Result): string {
  return `${core} ${variant}`.trim();
}

export function describeResult(row: Result): string {
  const { id, algorithm, operation, target, form, imported_from } = row;
  return [
    `Result ${id}`,
    algorithm,
    operation,
    target ?? "simulation only",
    form && `${form} form`,
    imported_from && `imported from ${imported_from}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
