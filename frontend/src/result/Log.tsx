import { Code, Skeleton, Text } from "@mantine/core";
import { useArtifactText } from "../api/queries";
import type { Job } from "../api/types";
import { ErrorAlert } from "../components/ErrorAlert";
import { plural } from "../format";

export const LOG_NAME = "log.txt";
const MAX_LINES = 5000;
const HEIGHT = 400;

// A tool says last how it ended.
function scrollToEnd(element: HTMLElement | null) {
  element?.scrollTo({ top: element.scrollHeight });
}

export function Log({ job }: { job: Job }) {
  const { data, error } = useArtifactText(job, LOG_NAME);
  if (error) return <ErrorAlert title="The log could not be loaded" error={error} />;
  if (data === undefined) return <Skeleton role="status" aria-label="Loading" height={HEIGHT} />;

  const lines = data.trimEnd().split("\n");
  return (
    <>
      {lines.length > MAX_LINES && (
        <Text size="xs" c="dimmed">
          The last {plural(MAX_LINES, "line")} of {plural(lines.length, "line")}. Download{" "}
          {LOG_NAME} for all of it.
        </Text>
      )}
      <Code block ref={scrollToEnd} role="log" aria-label="Log" tabIndex={0} mah={HEIGHT}>
        {lines.slice(-MAX_LINES).join("\n") || "The log is empty."}
      </Code>
    </>
  );
}
