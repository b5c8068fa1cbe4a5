import { Box, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { usePreview } from "../api/queries";
import type { Preview } from "../api/types";
import { formatCount, plural } from "../format";
import { formatEstimate } from "../sweeps/formatEstimate";
import { countPoints, countVariants, toRequest, type Draft } from "./draft";

const SETTLE_MS = 250;

export function SweepSize({ draft, missing }: { draft: Draft; missing: string | null }) {
  const factors = [
    plural(countVariants(...Object.values(draft.cores)), "variant"),
    plural(draft.targets.length, "target"),
    plural(draft.strategies.length, "strategy", "strategies"),
  ];
  const [settled] = useDebouncedValue(draft, SETTLE_MS);
  const { data, error } = usePreview(
    missing === null && settled === draft ? { ...toRequest(draft), name: null } : null,
  );
  return (
    <Box
      role="status"
      aria-label="Size of the sweep"
      p="sm"
      bdrs="md"
      bg="var(--subtle-background)"
    >
      <Text size="lg" fw={600}>
        {plural(data?.points ?? countPoints(draft), "point")}
      </Text>
      <Text size="sm" c="dimmed">
        {missing ?? factors.join(" × ")}
      </Text>
      {missing === null && (
        <Box mt="xs" mih={104} fz="sm">
          {data &&
            (draft.search ? (
              "The search measures only the promising ones, until its budget is spent."
            ) : (
              <Forecast {...data} />
            ))}
          {error && (
            <Text inherit c="var(--failure-text)">
              {error.message}
            </Text>
          )}
          {!data && !error && (
            <Text inherit c="dimmed">
              Looking for work to reuse…
            </Text>
          )}
        </Box>
      )}
    </Box>
  );
}

function Forecast(preview: Preview) {
  const { points, cached_points, jobs, cached_jobs, estimated_s } = preview;
  if (cached_points === points) return <b>All cached: the results come at once.</b>;
  return (
    <>
      <div>
        Cached: {formatCount(cached_points)} of {plural(points, "point")},{" "}
        {formatCount(cached_jobs)} of {plural(jobs, "job")}
      </div>
      <b>
        {estimated_s === null
          ? "No estimate yet"
          : `Estimated time: ${formatEstimate(estimated_s)}`}
      </b>
      <Text size="xs" c="dimmed" mt={2}>
        {estimated_s === null ? "It needs one finished job of each stage." : basis(preview)}
        {preview.queued_jobs > 0 &&
          ` ${plural(preview.queued_jobs, "queued job")} of other sweeps will add to the wait.`}
      </Text>
    </>
  );
}

function basis({ timed_jobs, workers, error_factor }: Preview): string {
  const accuracy =
    error_factor === null
      ? "Too few to say how good it is."
      : `Four in five recent jobs were within a factor of ${error_factor.toFixed(1)} of such an estimate.`;
  return `From ${plural(timed_jobs, "timed job")}, running ${workers} at a time. ${accuracy}`;
}
