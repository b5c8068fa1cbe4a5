import { Anchor, Paper, SimpleGrid, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { ALL, api, dataOf } from "../api/client";
import { Loaded } from "../components/Loaded";
import { PageHeader } from "../layout/PageHeader";
import type { ReportSummary } from "../results/types";
import { Literature } from "./Literature";

export default function ReportsPage() {
  const reports = useQuery({
    queryKey: ["reports"],
    queryFn: async () => (await dataOf(api.GET("/api/v1/reports", ALL))).items,
  });
  return (
    <>
      <PageHeader
        title="Reports"
        description="The tables of five papers with our measurements beside them, and your own."
      />
      <Loaded query={reports}>
        {(all) => (
          <>
            <Title order={2}>The papers</Title>
            <Cards reports={all.filter(({ view }) => view === null)} />
            <Title order={2}>Saved</Title>
            <Cards reports={all.filter(({ view }) => view !== null)} />
            <Literature />
          </>
        )}
      </Loaded>
    </>
  );
}

function Cards({ reports }: { reports: ReportSummary[] }) {
  if (reports.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        None yet. Arrange a table under{" "}
        <Anchor component={Link} href="/results" underline="always" inherit>
          Results
        </Anchor>
        , and save it there.
      </Text>
    );
  }
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="xs">
      {reports.map(({ name, title, summary, owner }) => (
        <Paper key={name} p="sm" miw={0}>
          <Anchor component={Link} href={`/reports/${encodeURIComponent(name)}`} fw={600}>
            {title}
          </Anchor>
          <Text size="sm" c="dimmed">
            {owner === null ? summary : `${name}, saved by ${owner}`}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}
