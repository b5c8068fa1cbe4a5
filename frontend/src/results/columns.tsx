import { Anchor } from "@mantine/core";
import {
  columnVisibilityFeature,
  createColumnHelper,
  rowSortingFeature,
  tableFeatures,
} from "@tanstack/react-table";
import { Link } from "wouter";
import type { Result } from "../api/types";
import { TABLE_FIELDS, type Field } from "./fields";
import { FieldValue } from "./FieldValue";
import { ResultStatus } from "./ResultStatus";

export const features = tableFeatures({
  rowSortingFeature,
  columnVisibilityFeature,
  columnMeta: {} as Field,
});

export const resultHref = (row: Result) => `/results/${row.id}`;

function cell(field: Field, row: Result) {
  switch (field.id) {
    case "variant":
      return (
        <Anchor component={Link} href={resultHref(row)} inherit fw={500} textWrap="wrap">
          {field.text(row)}
        </Anchor>
      );
    case "status":
      return <ResultStatus row={row} />;
    default:
      return <FieldValue field={field} row={row} />;
  }
}

const helper = createColumnHelper<typeof features, Result>();

export const columns = helper.columns(
  TABLE_FIELDS.map((field) =>
    helper.accessor((row) => row[field.id], {
      id: field.id,
      meta: field,
      sortDescFirst: field.largestFirst ?? false,
      cell: ({ row }) => cell(field, row.original),
    }),
  ),
);
