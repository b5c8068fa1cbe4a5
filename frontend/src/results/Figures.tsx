import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";
import type { Result } from "../api/types";
import { Facts, type Fact } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { DataTable } from "./DataTable";
import { CellValue } from "./TableLine";
import type { Table } from "./types";

/** Every figure of a row. With `against`, beside those of another row, and their ratios. */
export function Figures({ row, against }: { row: Result; against?: Result }) {
  const params = { path: { result_id: row.id }, query: { against: against?.id } };
  const query = useQuery({
    queryKey: ["figures", params, row.status, row.stage],
    queryFn: () => dataOf(api.GET("/api/v1/results/{result_id}/figures", { params })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {(table) =>
        against ? <DataTable table={table} label="Figures" /> : <Facts facts={facts(table)} />
      }
    </Loaded>
  );
}

function facts({ lines, notes }: Table): Fact[] {
  return lines.flatMap(({ cells: [name, cell] }): Fact[] =>
    name && cell ? [[name.text, <CellValue cell={cell} notes={notes} />]] : [],
  );
}
