import { Anchor, Flex, Radio, Stack } from "@mantine/core";
import { useState } from "react";
import { Link } from "wouter";
import type { RunningJob } from "../api/types";
import { Section } from "../components/Section";
import { formatSeconds } from "../format";
import { jobName } from "../result/jobFacts";
import { LiveLog } from "../result/Log";
import { Note } from "../result/Note";

/** Shows the chosen job's log while it runs, and otherwise that of the one that has run longest. */
export function RunningJobs({ jobs }: { jobs: RunningJob[] | undefined }) {
  const [chosen, choose] = useState<string | null>(null);
  const shown = jobs?.find(({ key }) => key === chosen) ?? jobs?.[0];
  return (
    <Section title="Running now">
      {jobs && shown ? (
        <Flex direction={{ base: "column", md: "row" }} gap="md">
          <Radio.Group aria-label="Job" value={shown.key} onChange={choose} w={{ md: 320 }}>
            <Stack gap="xs" mah={264} style={{ overflowY: "auto" }} p={2}>
              {jobs.map((job) => (
                <Radio
                  key={job.key}
                  value={job.key}
                  label={`${jobName(job)} · ${formatSeconds(job.elapsed_s)}`}
                  description={describe(job)}
                />
              ))}
            </Stack>
          </Radio.Group>
          <Stack flex={1} miw={0} gap={6}>
            <LiveLog key={shown.key} jobKey={shown.key} />
            {shown.result !== null && (
              <Anchor component={Link} href={`/results/${shown.result}`} size="xs" w="fit-content">
                Open result {shown.result}
              </Anchor>
            )}
          </Stack>
        </Flex>
      ) : (
        <Note>{jobs ? "Waiting for a free worker." : "Loading…"}</Note>
      )}
    </Section>
  );
}

function describe({ stage, core, variant, target }: RunningJob): string {
  return [core, variant, stage !== "simulate" && target].filter(Boolean).join(" · ");
}
