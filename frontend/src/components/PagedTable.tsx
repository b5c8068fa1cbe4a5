import { Button, Group, Pagination, Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Page } from "../api/types";
import { formatCount, plural } from "../format";
import { Notice } from "./Notice";
import classes from "./PagedTable.module.css";
import { usePaging } from "./usePaging";

interface Props {
  label: string;
  /** What a row is called, in the singular. */
  noun: string;
  page: Page<unknown>;
  /** The rows are those of the last order, page or filter, and the next are on their way. */
  stale: boolean;
  above?: ReactNode;
  children: ReactNode;
}

/** The frame of a table that the server pages. It always says how many rows there are. */
export function PagedTable({ label, noun, page, stale, above, children }: Props) {
  const { setPage } = usePaging();
  const { items, total, limit, offset } = page;
  const all = plural(total, noun);

  if (items.length === 0) {
    return (
      <Notice title="Nothing on this page" message={`The table ends after ${all}.`}>
        <Button variant="default" onClick={() => setPage(1)}>
          Go to the first page
        </Button>
      </Notice>
    );
  }
  return (
    <Paper className={classes.frame}>
      {above && <div className={classes.above}>{above}</div>}
      <div className={classes.scroller}>
        <table className={classes.table} aria-label={label} aria-busy={stale}>
          {children}
        </table>
      </div>
      <Group justify="space-between" px="sm" py={8}>
        <Text size="xs" c="dimmed">
          {items.length === total
            ? all
            : `${formatCount(offset + 1)}–${formatCount(offset + items.length)} of ${all}`}
        </Text>
        <Pagination
          size="sm"
          hideWithOnePage
          total={Math.ceil(total / limit)}
          value={offset / limit + 1}
          onChange={setPage}
          getControlProps={(control) => ({ "aria-label": `Go to the ${control} page` })}
        />
      </Group>
    </Paper>
  );
}
