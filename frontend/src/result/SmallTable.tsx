import type { ReactNode } from "react";
import { TableFrame } from "../components/TableFrame";
import classes from "./SmallTable.module.css";

export type Heading = string | { numeric: string };

interface Props {
  label: string;
  headings: Heading[];
  children: ReactNode;
}

/** A table that is shown whole, and scrolls where it does not fit. */
export function SmallTable({ label, headings, children }: Props) {
  return (
    <TableFrame label={label}>
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column} scope="col" data-numeric={typeof heading !== "string" || undefined}>
              {typeof heading === "string" ? heading : heading.numeric}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className={classes.rows}>{children}</tbody>
    </TableFrame>
  );
}
