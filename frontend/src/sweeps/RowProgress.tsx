import { Group, Progress } from "@mantine/core";
import type { Status, Sweep } from "../api/types";
import { StateLabel, STATES } from "../components/StateLabel";
import { formatCount } from "../format";

const STARTED: Status[] = ["ok", "failed", "cancelled", "running"];

type Props = Pick<Sweep, "rows">;

export function RowProgress({ rows }: Props) {
  // RowCounts says the same in words.
  return (
    <Progress.Root miw={120} transitionDuration={300} aria-hidden>
      {STARTED.map((status) => (
        <Progress.Section
          key={status}
          value={(100 * rows[status]) / Math.max(rows.total, 1)}
          color={STATES[status].color}
          animated={status === "running"}
        />
      ))}
    </Progress.Root>
  );
}

export function RowCounts({ rows }: Props) {
  return (
    <Group gap="0 1rem">
      {[...STARTED, "queued" as const]
        .filter((status) => rows[status] > 0)
        .map((status) => (
          <StateLabel key={status} state={status}>
            {`${formatCount(rows[status])} ${status}`}
          </StateLabel>
        ))}
    </Group>
  );
}
