import { Anchor } from "@mantine/core";
import { memo, type ComponentProps } from "react";
import { Link } from "wouter";
import { LinkRow } from "../components/LinkRow";
import { StateLabel } from "../components/StateLabel";
import classes from "./DataTable.module.css";
import { Problems } from "./Problems";
import type { Cell, Line, Table } from "./types";

export interface LineActions {
  baseline?: number | null;
  onPin?: (result: number | null) => void;
  onPoint?: (result: number | null) => void;
}

interface Props extends LineActions {
  line: Line;
  table: Table;
  pointed: boolean;
}

const resultHref = (id: number) => `/results/${id}`;

/** A line with a status is one row, and opens it. In any other, each figure opens its own. */
export const TableLine = memo(function TableLine({ line, table, pointed, ...actions }: Props) {
  const { result, status, cells } = line;
  const { columns } = table;
  const isOneRow = status !== null && result !== null;
  const named = Math.max(
    0,
    columns.findIndex((column) => column.sort === "variant"),
  );

  function content(cell: Cell, place: number) {
    if (isOneRow && place === named) {
      return (
        <Anchor component={Link} href={resultHref(result)} inherit fw={500} textWrap="wrap">
          {cell.text}
        </Anchor>
      );
    }
    if (isOneRow && columns[place]?.sort === "status") {
      return <StateLabel state={status}>{cell.text}</StateLabel>;
    }
    return <CellValue cell={cell} notes={table.notes} linked={!isOneRow} />;
  }

  const row: ComponentProps<"tr"> = {
    className: pointed ? classes.pointed : undefined,
    onMouseLeave: () => actions.onPoint?.(null),
    children: (
      <>
        {actions.onPin && <Pin line={line} name={cells[named]?.text} {...actions} />}
        {cells.map((cell, place) => (
          <td
            key={place}
            data-numeric={columns[place]?.numeric || undefined}
            onMouseEnter={() => actions.onPoint?.(cell.result ?? result)}
          >
            {content(cell, place)}
          </td>
        ))}
      </>
    ),
  };
  return (
    <>
      {isOneRow ? <LinkRow href={resultHref(result)} {...row} /> : <tr {...row} />}
      {(line.cause ?? line.warning) && (
        <tr className={classes.problems}>
          <td colSpan={cells.length + (actions.onPin ? 1 : 0)}>
            <Problems {...line} />
          </td>
        </tr>
      )}
    </>
  );
});

function Pin({ line, name, baseline, onPin }: LineActions & { line: Line; name?: string }) {
  if (line.result === null) return <td />;
  return (
    <td>
      <button
        type="button"
        className={classes.pin}
        aria-label={`Baseline: ${name ?? ""}`}
        aria-pressed={line.baseline}
        title={line.baseline ? "Stop taking ratios to this" : "Take ratios to this"}
        onClick={() => onPin?.(line.baseline ? null : line.result)}
      />
      {baseline && line.status && !line.baseline && (
        <Anchor component={Link} href={`/results/${baseline}/diff/${line.result}`} fz={11} ml={6}>
          Diff
        </Anchor>
      )}
    </td>
  );
}

interface CellProps {
  cell: Cell;
  notes: Table["notes"];
  linked?: boolean;
}

export function CellValue({ cell, notes, linked }: CellProps) {
  const text = `${cell.tie ? "≈" : ""}${cell.text}`;
  const shown = cell.best ? <b>{text}</b> : text;
  const footnotes = notes.filter(({ mark }) => cell.marks.includes(mark));
  return (
    <>
      {linked && cell.result !== null && cell.value !== null ? (
        <Link href={resultHref(cell.result)} className={classes.figure}>
          {shown}
        </Link>
      ) : (
        <span className={classes.value} data-state={cell.state}>
          {shown}
        </span>
      )}
      {footnotes.length > 0 && (
        <sup className={classes.marks} title={footnotes.map((note) => note.text).join("\n")}>
          {cell.marks.join(",")}
        </sup>
      )}
      {cell.note && <small className={classes.aside}>{cell.note}</small>}
      {cell.ratio_text && <small className={classes.ratio}>{cell.ratio_text}</small>}
    </>
  );
}
