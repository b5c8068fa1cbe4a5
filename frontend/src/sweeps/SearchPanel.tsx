import { Progress, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { PlotFigure } from "../explorer/PlotFigure";
import { DataTable } from "../results/DataTable";

/** What a search has tried and skipped. It is fetched again whenever `version` changes. */
export default function SearchPanel({ sweep, version }: { sweep: number; version: string }) {
  const params = { path: { sweep_id: sweep } };
  const query = useQuery({
    queryKey: ["sweep", sweep, "search", version],
    queryFn: () => dataOf(api.GET("/api/v1/sweeps/{sweep_id}/search", { params })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ summary, spent_cpu_s, goal, ending, plot, table }) => (
        <>
          <Section title="Search">
            <Text size="sm">{summary}</Text>
            <Progress
              aria-label="Budget spent"
              value={Math.min((100 * spent_cpu_s) / goal.budget_cpu_s, 100)}
              animated={ending === null}
            />
            {plot && <PlotFigure plot={plot} />}
          </Section>
          <DataTable table={table} label="Candidates" />
        </>
      )}
    </Loaded>
  );
}
