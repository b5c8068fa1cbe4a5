import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./TableFrame.module.css";

export interface FrameProps {
  label: string;
  /** The rows are those of the last order, page or filter, and the next are on their way. */
  stale?: boolean;
  above?: ReactNode;
  below?: ReactNode;
  children: ReactNode;
}

/** A table that scrolls inside its card. */
export function TableFrame({ label, stale = false, above, below, children }: FrameProps) {
  return (
    <Paper className={classes.frame}>
      {above && <div className={classes.above}>{above}</div>}
      <div className={classes.scroller} tabIndex={0}>
        <table className={classes.table} aria-label={label} aria-busy={stale}>
          {children}
        </table>
      </div>
      {below}
    </Paper>
  );
}

export function Headings({ names }: { names: string[] }) {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th key={name} scope="col">
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}
