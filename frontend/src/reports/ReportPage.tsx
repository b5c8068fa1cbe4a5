import { Button, Group, Paper, Stack, Title } from "@mantine/core";
import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { api, dataOf } from "../api/client";
import { useLiveQuery } from "../api/queries";
import { DeleteButton } from "../components/DeleteButton";
import { Loaded } from "../components/Loaded";
import { ExportMenu } from "../explorer/ExportMenu";
import { PlotFigure } from "../explorer/PlotFigure";
import { PageHeader } from "../layout/PageHeader";
import { DataTable } from "../results/DataTable";
import type { ExportFormat, Report, View } from "../results/types";
import { explorerHref } from "../results/view";
import { Annotation } from "../tags/Annotation";
import { Claims } from "./Claims";
import { MissingPoints } from "./MissingPoints";

export default function ReportPage({ name }: { name: string }) {
  const query = useLiveQuery(
    ["reports", name],
    () => dataOf(api.GET("/api/v1/reports/{name}", { params: { path: { name } } })),
    (report) => report.running > 0,
  );
  return <Loaded query={query}>{(report) => <ReportBody report={report} />}</Loaded>;
}

function ReportBody({ report }: { report: Report }) {
  const { name, view, tables } = report;
  const hasPlot = view === null || view.plot !== null;
  const exporter = (table?: string) => (format: ExportFormat) =>
    dataOf(
      api.GET("/api/v1/reports/{name}/export", {
        params: { path: { name }, query: { format, table } },
        parseAs: "blob",
      }),
    );
  return (
    <>
      <PageHeader
        title={report.title}
        description={report.citation || `lutsweep report ${name}`}
        action={
          <Group gap="xs">
            {view && <OwnActions report={report} view={view} />}
            <ExportMenu name={name} hasPlot={hasPlot} fetchFile={exporter()} />
          </Group>
        }
      />
      <Annotation kind="report" subject={name} />
      <MissingPoints report={report} />
      {report.claims.length > 0 && <Claims claims={report.claims} />}
      {tables.map((table) => (
        <Stack key={table.id} gap={6}>
          {table.id && (
            <Group justify="space-between" wrap="nowrap" mt="xs">
              <Title order={2}>
                Table {table.id}: {table.title}
              </Title>
              <div>
                <ExportMenu
                  name={`${name}-${table.id}`}
                  label={`Export table ${table.id}`}
                  size="xs"
                  fetchFile={exporter(table.id)}
                />
              </div>
            </Group>
          )}
          <DataTable table={table} label={table.title} />
        </Stack>
      ))}
      {hasPlot && <ReportPlot report={report} />}
    </>
  );
}

function OwnActions({ report: { name, title }, view }: { report: Report; view: View }) {
  const [, navigate] = useLocation();
  const queryClient = useQueryClient();

  async function remove() {
    await dataOf(api.DELETE("/api/v1/reports/{name}", { params: { path: { name } } }));
    navigate("/reports");
    queryClient.removeQueries({ queryKey: ["reports"] });
  }

  return (
    <>
      <DeleteButton what={title} onDelete={remove} />
      <Button variant="default" component={Link} href={explorerHref(view)}>
        Open in the explorer
      </Button>
    </>
  );
}

function ReportPlot({ report: { name, running } }: { report: Report }) {
  const query = useQuery({
    queryKey: ["reports", name, "plot", running],
    queryFn: () => dataOf(api.GET("/api/v1/reports/{name}/plot", { params: { path: { name } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Paper component="section" aria-label="Plot" p="sm">
      <Loaded query={query}>{(plot) => <PlotFigure plot={plot} />}</Loaded>
    </Paper>
  );
}
