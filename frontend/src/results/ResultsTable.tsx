import { Group, Text } from "@mantine/core";
import { functionalUpdate, useTable, type SortingState } from "@tanstack/react-table";
import { Fragment } from "react";
import type { Page, Result } from "../api/types";
import { LinkRow } from "../components/LinkRow";
import { PagedTable } from "../components/PagedTable";
import { arrangeFields, type Arrangement } from "./arrangeFields";
import { columns, features, resultHref } from "./columns";
import { TABLE_FIELDS, labelWithUnit } from "./fields";
import { Problems } from "./Problems";
import classes from "./ResultsTable.module.css";
import { SortHeader } from "./SortHeader";
import { useResultQuery } from "./useResultQuery";

export function ResultsTable({ page, stale }: { page: Page<Result>; stale: boolean }) {
  const { sortAndPage, setQuery } = useResultQuery();
  const { sort } = sortAndPage;
  const sorting: SortingState = sort
    ? [{ id: sort.replace(/^-/, ""), desc: sort.startsWith("-") }]
    : [];
  const arrangement = arrangeFields(page.items, sorting[0]?.id);
  const columnVisibility = Object.fromEntries(
    TABLE_FIELDS.map((field) => [field.id, arrangement.columns.includes(field)]),
  );

  const table = useTable({
    features,
    columns,
    data: page.items,
    getRowId: (row) => String(row.id),
    state: { sorting, columnVisibility },
    manualSorting: true,
    enableMultiSort: false,
    onSortingChange: (updater) =>
      setQuery(
        "sort",
        functionalUpdate(updater, sorting).map(({ id, desc }) => (desc ? `-${id}` : id)),
      ),
  });

  const scope = page.items.length === page.total ? "All rows" : "All rows on this page";
  const hasFolded = arrangement.shared.length + arrangement.unmeasured.length > 0;
  return (
    <PagedTable
      label="Results"
      noun="row"
      page={page}
      stale={stale}
      above={hasFolded && <FoldedFields scope={scope} {...arrangement} />}
    >
      <thead>
        <tr>
          {table.getVisibleLeafColumns().map((column) => (
            <SortHeader key={column.id} column={column} />
          ))}
        </tr>
      </thead>
      <tbody className={classes.body}>
        {table.getRowModel().rows.map((row) => (
          <Fragment key={row.id}>
            <LinkRow href={resultHref(row.original)}>
              {row.getVisibleCells().map((cell) => (
                <td key={cell.id} data-numeric={cell.column.columnDef.meta?.numeric}>
                  <table.FlexRender cell={cell} />
                </td>
              ))}
            </LinkRow>
            {(row.original.cause ?? row.original.warning) && (
              <tr className={classes.problems}>
                <td colSpan={arrangement.columns.length}>
                  <Problems {...row.original} />
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </PagedTable>
  );
}

function FoldedFields({ scope, shared, unmeasured }: Arrangement & { scope: string }) {
  const facts = shared.map(([field, text]) => [labelWithUnit(field), text]);
  if (unmeasured.length > 0) {
    facts.push(["Not measured", unmeasured.map((field) => field.label).join(", ")]);
  }
  return (
    <Group role="note" gap="0 1.25rem" fz="xs">
      <b>{scope}</b>
      {facts.map(([name, text]) => (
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
