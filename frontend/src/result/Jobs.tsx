import { Accordion, Box, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { fetchArtifact } from "../api/queries";
import type { Job } from "../api/types";
import { Facts } from "../components/Facts";
import { StateLabel } from "../components/StateLabel";
import { formatSeconds } from "../format";
import { Problems } from "../results/Problems";
import { DownloadButton } from "./DownloadButton";
import { jobFacts, jobName } from "./jobFacts";
import { LiveLog, Log, LOG_NAME } from "./Log";
import { Note } from "./Note";

export function Jobs({ jobs }: { jobs: Job[] }) {
  const [open, setOpen] = useState(
    jobs.find(({ state }) => state === "failed" || state === "running")?.key ?? null,
  );
  return (
    <Accordion variant="contained" order={3} value={open} onChange={setOpen} transitionDuration={0}>
      {jobs.map((job) => (
        <Accordion.Item key={job.key} value={job.key} bg="transparent">
          <Accordion.Control>
            <JobSummary job={job} />
          </Accordion.Control>
          {/* Only an open job fetches its log. */}
          <Accordion.Panel>{open === job.key && <JobDetails job={job} />}</Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

function JobSummary({ job }: { job: Job }) {
  return (
    <Group component="span" gap="0 1rem" fz="sm">
      <Text span inherit fw={600} w={200}>
        {jobName(job)}
      </Text>
      <Box component="span" w={100}>
        <StateLabel state={job.state} />
      </Box>
      {job.tool_cpu_s !== null && (
        <Text span inherit c="dimmed">
          {formatSeconds(job.tool_cpu_s)} of CPU
        </Text>
      )}
    </Group>
  );
}

function JobDetails({ job }: { job: Job }) {
  return (
    <Stack fz="sm" pt={4}>
      <Problems {...job} />
      <Facts facts={jobFacts(job)} />
      {job.artifacts.length > 0 ? (
        <Group role="group" aria-label="Files" gap="xs">
          {job.artifacts.map((name) => (
            <DownloadButton key={name} name={name} fetch={() => fetchArtifact(job, name)} />
          ))}
        </Group>
      ) : (
        <Text size="sm" c="dimmed">
          No files. A job keeps its log and scripts once it has run to its end.
        </Text>
      )}
      {job.deleted.length > 0 && <Note>A clean-up has deleted {job.deleted.join(", ")}.</Note>}
      {job.state === "running" && <LiveLog jobKey={job.key} />}
      {job.artifacts.includes(LOG_NAME) && <Log job={job} />}
    </Stack>
  );
}
