import { isUnfinished } from "../api/progress";
import type { Result } from "../api/types";
import { TABLE_FIELDS, type Field } from "./fields";

export interface Arrangement {
  columns: Field[];
  /** Fields that have one value in all rows, with that value. */
  shared: [Field, string][];
  /** Fields that no row has, or is going to have. */
  unmeasured: Field[];
}

/** Keeps the table narrow: a field gets a column only if it cannot be said once for all rows. */
export function arrangeFields(rows: Result[], sortedBy?: string): Arrangement {
  const arrangement: Arrangement = { columns: [], shared: [], unmeasured: [] };
  const [first] = rows;
  if (first === undefined) return arrangement;

  for (const field of TABLE_FIELDS) {
    if (field.id === sortedBy) {
      arrangement.columns.push(field);
    } else if (field.matters?.(rows) === false) {
      continue;
    } else if (rows.every((row) => row[field.id] === null)) {
      if (!rows.some(isUnfinished)) arrangement.unmeasured.push(field);
      else if (!field.foldable) arrangement.columns.push(field);
    } else if (field.foldable && rows.every((row) => field.text(row) === field.text(first))) {
      arrangement.shared.push([field, field.text(first)]);
    } else {
      arrangement.columns.push(field);
    }
  }
  return arrangement;
}
