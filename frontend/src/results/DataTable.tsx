import { Group, Text } from "@mantine/core";
import { Fragment, type ReactNode } from "react";
import { TableFrame } from "../components/TableFrame";
import classes from "./DataTable.module.css";
import { SortHeader, type Sorting } from "./SortHeader";
import { TableLine, type LineActions } from "./TableLine";
import type { Table } from "./types";

interface Props extends LineActions {
  table: Table;
  label: string;
  stale?: boolean;
  sorting?: Sorting;
  /** The row that the pointer is on, here or in a plot. */
  pointed?: number | null;
  pager?: ReactNode;
}

/** Lays out a table that the server has finished: nothing is computed or rounded here. */
export function DataTable({ table, label, stale, sorting, pointed, pager, ...actions }: Props) {
  const { spans, columns, lines, shared, notes } = table;
  const width = columns.length + (actions.onPin ? 1 : 0);
  const below = (
    <>
      {notes.length > 0 && (
        <ul className={classes.notes}>
          {notes.map(({ mark, text }) => (
            <li key={text}>
              {mark && <sup>{mark}</sup>} {text}
            </li>
          ))}
        </ul>
      )}
      {pager}
    </>
  );
  const above = Object.keys(shared).length > 0 && <SharedFacts facts={shared} />;
  return (
    <TableFrame label={label} stale={stale} above={above} below={below}>
      <thead className={classes.head}>
        {spans.map((row, level) => (
          <tr key={level}>
            {actions.onPin && <td />}
            {row.map(({ text, width }, place) =>
              text ? (
                <th key={place} scope="colgroup" colSpan={width} className={classes.span}>
                  <span>{text}</span>
                </th>
              ) : (
                <td key={place} colSpan={width} />
              ),
            )}
          </tr>
        ))}
        <tr>
          {actions.onPin && <th scope="col">Pin</th>}
          {columns.map((column, place) => (
            <SortHeader key={place} column={column} sorting={sorting} />
          ))}
        </tr>
      </thead>
      <tbody className={classes.body}>
        {lines.map((line, place) => (
          <Fragment key={place}>
            {line.section !== null && line.section !== lines[place - 1]?.section && (
              <tr className={classes.section}>
                <th scope="rowgroup" colSpan={width}>
                  {line.section}
                </th>
              </tr>
            )}
            <TableLine
              line={line}
              table={table}
              pointed={line.cells.some(({ result }) => result !== null && result === pointed)}
              {...actions}
            />
          </Fragment>
        ))}
      </tbody>
    </TableFrame>
  );
}

function SharedFacts({ facts }: { facts: Table["shared"] }) {
  return (
    <Group role="note" gap="0 1.25rem" fz="xs">
      <b>All rows shown</b>
      {Object.entries(facts).map(([name, text]) => (
        <span key={name}>
          <Text span inherit c="dimmed">
            {name}
          </Text>{" "}
          {text}
        </span>
      ))}
    </Group>
  );
}
