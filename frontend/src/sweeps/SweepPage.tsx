import { Button, Group, Paper, Text, Tooltip } from "@mantine/core";
import { lazy, Suspense } from "react";
import { useCancelSweep, useRetrySweep } from "../api/mutations";
import { useActivity, useSweep } from "../api/queries";
import { isSearch } from "../api/progress";
import type { Sweep } from "../api/types";
import { ErrorAlert } from "../components/ErrorAlert";
import { Loaded } from "../components/Loaded";
import { StateLabel } from "../components/StateLabel";
import { formatCount, formatTime, plural } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { ResultsPanel } from "../results/ResultsPanel";
import { Annotation } from "../tags/Annotation";
import { StrandedJobs } from "../workers/StrandedJobs";
import { formatEstimate } from "./formatEstimate";
import { RunningJobs } from "./RunningJobs";
import { RowCounts, RowProgress } from "./RowProgress";

const SearchPanel = lazy(() => import("./SearchPanel"));

export function SweepPage({ id }: { id: number }) {
  return <Loaded query={useSweep(id)}>{(sweep) => <SweepView sweep={sweep} />}</Loaded>;
}

function SweepView({ sweep }: { sweep: Sweep }) {
  const activity = useActivity(sweep).data;
  const version = JSON.stringify([sweep.state, sweep.rows, sweep.jobs]);
  return (
    <>
      <SweepHeader sweep={sweep} retryable={activity?.retryable_points ?? 0} />
      <Annotation kind="sweep" subject={String(sweep.id)} />
      {isSearch(sweep) ? (
        <Suspense>
          <SearchPanel sweep={sweep.id} version={version} />
        </Suspense>
      ) : (
        <SweepProgress sweep={sweep} secondsLeft={activity?.estimated_s} />
      )}
      {activity?.stranded.map((each) => (
        <StrandedJobs key={each.reason} {...each} />
      ))}
      {sweep.state === "running" && <RunningJobs jobs={activity?.running} />}
      <ResultsPanel sweep={sweep.id} version={version} />
    </>
  );
}

function SweepHeader({ sweep, retryable }: { sweep: Sweep; retryable: number }) {
  const cancel = useCancelSweep(sweep.id);
  const retry = useRetrySweep(sweep.id);
  const description = [
    `Sweep ${sweep.id}`,
    {
      measure: plural(sweep.seeds, "seed"),
      verify: "simulation only",
      optimise: "a race of strategies and seeds",
      explore: `a search for the Pareto front, ${plural(sweep.seeds, "seed")}`,
    }[sweep.kind],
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
          <Group gap="xs">
            {retryable > 0 && (
              <Tooltip
                withinPortal={false}
                label="Runs again what was cancelled, passed a limit, or failed with a machine or tool. Wrong answers and syntax errors are results, and stay."
              >
                <Button variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
                  {sweep.state === "cancelled" ? "Resume" : "Retry"} {plural(retryable, "point")}
                </Button>
              </Tooltip>
            )}
            {sweep.state === "running" && (
              <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
                Cancel sweep
              </Button>
            )}
          </Group>
        }
      />
      <ErrorAlert title="The sweep was not retried" error={retry.error} />
      <ErrorAlert title="The sweep was not cancelled" error={cancel.error} />
    </>
  );
}

interface ProgressProps {
  sweep: Sweep;
  secondsLeft: number | null | undefined;
}

function SweepProgress({ sweep: { rows, jobs, state }, secondsLeft }: ProgressProps) {
  return (
    <Paper component="section" aria-label="Progress" p="sm">
      <Group justify="space-between" gap="0 1rem" mb={8}>
        <RowCounts rows={rows} />
        <Text size="sm" c="dimmed">
          {formatCount(jobs.finished)} of {plural(jobs.total, "job")} ended
          {state === "running" && `, ${formatCount(jobs.running)} running`}
          {state === "running" &&
            secondsLeft !== undefined &&
            (secondsLeft === null
              ? " · too few jobs timed for an estimate"
              : ` · an estimated ${formatEstimate(secondsLeft)} left`)}
        </Text>
      </Group>
      <RowProgress rows={rows} />
    </Paper>
  );
}
