import { Tooltip, UnstyledButton } from "@mantine/core";
import type { Column } from "@tanstack/react-table";
import type { Result } from "../api/types";
import type { features } from "./columns";
import classes from "./SortHeader.module.css";

const ARIA_SORT = { asc: "ascending", desc: "descending" } as const;

export function SortHeader({ column }: { column: Column<typeof features, Result> }) {
  const { label, unit, help, numeric } = column.columnDef.meta ?? {};
  const sorted = column.getIsSorted();
  return (
    <th scope="col" data-numeric={numeric} aria-sort={sorted ? ARIA_SORT[sorted] : undefined}>
      <Tooltip label={help} disabled={!help}>
        <UnstyledButton className={classes.button} onClick={column.getToggleSortingHandler()}>
          <span className={classes.label}>{label}</span>{" "}
          <span className={classes.unit}>{unit}</span>
        </UnstyledButton>
      </Tooltip>
    </th>
  );
}
