import type { Result } from "../api/types";
import { Facts } from "../components/Facts";
import { figuresOf, labelWithUnit } from "./fields";
import { FieldValue } from "./FieldValue";

/** Every figure of a row. With `against`, beside those of another row, and their ratios. */
export function Figures({ row }: { row: Result; against?: Result }) {
  return (
    <Facts
      facts={figuresOf(row).map((field) => [
        labelWithUnit(field),
        <FieldValue field={field} row={row} />,
      ])}
    />
  );
}
