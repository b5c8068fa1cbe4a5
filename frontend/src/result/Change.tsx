import { Text } from "@mantine/core";
import { formatCount, MISSING } from "../format";

interface Props {
  before: number | null;
  after: number | null;
  /** The two seed ranges overlap, so the difference may be chance. */
  tied?: boolean;
}

/** How far a figure moved. */
export function Change({ before, after, tied }: Props) {
  if (before === null || after === null) return MISSING;
  const sign = after > before ? "+" : "−";
  const by = Math.abs(after - before);
  const percent = before > 0 ? ` (${sign}${((100 * by) / before).toFixed(1)}%)` : "";
  return (
    <Text span inherit fw={by && !tied ? 600 : undefined} c={by && !tied ? undefined : "dimmed"}>
      {by
        ? `${sign}${formatCount(by)}${percent}${tied ? ", within the seeds’ spread" : ""}`
        : "same"}
    </Text>
  );
}
