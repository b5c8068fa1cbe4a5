import { Pager, PastTheEnd } from "../components/Pager";
import { DataTable } from "./DataTable";
import type { LineActions } from "./TableLine";
import type { Comparison } from "./types";
import { useView } from "./view";

interface Props extends LineActions {
  comparison: Comparison;
  stale: boolean;
  pointed?: number | null;
}

/** One page of a comparison. Its order and page are in the address. */
export function ComparisonTable({ comparison, ...rest }: Props) {
  const [{ sort, across }, change] = useView();
  const noun = across ? "line" : "row";
  if (comparison.table.lines.length === 0) {
    return <PastTheEnd noun={noun} total={comparison.total} />;
  }
  return (
    <DataTable
      table={comparison.table}
      label="Results"
      sorting={{ sort, onSort: (next) => change({ sort: next }) }}
      pager={<Pager noun={noun} {...comparison} />}
      {...rest}
    />
  );
}
