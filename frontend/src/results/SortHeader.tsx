import { Tooltip, UnstyledButton } from "@mantine/core";
import classes from "./SortHeader.module.css";
import type { Column } from "./types";

export interface Sorting {
  sort: string | null | undefined;
  onSort: (sort: string | null) => void;
}

export function SortHeader({ column, sorting }: { column: Column; sorting?: Sorting }) {
  const { label, device, unit, help, numeric, sort: key, largest_first } = column;
  const text = (
    <>
      <span className={classes.label}>{label}</span>{" "}
      {device && <span className={classes.device}>{device.replace(/(,| \/) /g, "$1\n")}</span>}{" "}
      <span className={classes.unit}>{unit}</span>
    </>
  );
  if (!sorting || key === null) {
    return (
      <th scope="col" data-numeric={numeric || undefined}>
        {text}
      </th>
    );
  }
  const orders = largest_first ? [`-${key}`, key] : [key, `-${key}`];
  const next = orders[orders.indexOf(sorting.sort ?? "") + 1] ?? null;
  const sorted = { [key]: "ascending", [`-${key}`]: "descending" } as const;
  return (
    <th scope="col" data-numeric={numeric || undefined} aria-sort={sorted[sorting.sort ?? ""]}>
      <Tooltip label={help} disabled={!help}>
        <UnstyledButton className={classes.button} onClick={() => sorting.onSort(next)}>
          {text}
        </UnstyledButton>
      </Tooltip>
    </th>
  );
}
