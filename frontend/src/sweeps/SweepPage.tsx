import { Button, Group, Paper, Text } from "@mantine/core";
import { useCancelSweep } from "../api/mutations";
import { useSweep } from "../api/queries";
import type { Sweep } from "../api/types";
import { ErrorAlert } from "../components/ErrorAlert";
import { Loaded } from "../components/Loaded";
import { StateLabel } from "../components/StateLabel";
import { formatCount, formatTime, plural } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { ResultsPanel } from "../results/ResultsPanel";
import { RowCounts, RowProgress } from "./RowProgress";

export function SweepPage({ id }: { id: number }) {
  return (
    <Loaded query={useSweep(id)}>
      {(sweep) => (
        <>
          <SweepHeader sweep={sweep} />
          <SweepProgress sweep={sweep} />
          <ResultsPanel sweep={id} version={JSON.stringify([sweep.state, sweep.rows, sweep.jobs])} />
        </>
      )}
    </Loaded>
  );
}

function SweepHeader({ sweep }: { sweep: Sweep }) {
  const cancel = useCancelSweep(sweep.id);
  const description = [
    `Sweep ${sweep.id}`,
    sweep.kind === "verify" ? "simulation only" : plural(sweep.seeds, "seed"),
    `started by ${sweep.owner}`,
    formatTime(sweep.created_at),
  ];
  return (
    <>
      <PageHeader
        title={sweep.name}
        description={description.join(" · ")}
        badge={
          <span role="status" aria-label="State of the sweep">
            <StateLabel state={sweep.state} />
          </span>
        }
        action={
          sweep.state === "running" && (
            <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
              Cancel sweep
            </Button>
          )
        }
      />
      <ErrorAlert title="The sweep was not cancelled" error={cancel.error} />
    </>
  );
}

function SweepProgress({ sweep: { rows, jobs, state } }: { sweep: Sweep }) {
  return (
    <Paper component="section" aria-label="Progress" p="sm">
      <Group justify="space-between" gap="0 1rem" mb={8}>
        <RowCounts rows={rows} />
        <Text size="sm" c="dimmed">
          {formatCount(jobs.finished)} of {plural(jobs.total, "job")} ended
          {state === "running" && `, ${formatCount(jobs.running)} running`}
        </Text>
      </Group>
      <RowProgress rows={rows} />
    </Paper>
  );
}
