import { Anchor, Code, Group } from "@mantine/core";
import { Link } from "wouter";
import { useResult } from "../api/queries";
import { fetchBundle, fetchResultSource } from "../api/results";
import type { ResultDetail } from "../api/types";
import { Facts, type Fact } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { PageHeader } from "../layout/PageHeader";
import { Figures } from "../results/Figures";
import { Problems } from "../results/Problems";
import { ResultStatus } from "../results/ResultStatus";
import { CompareWith } from "./CompareWith";
import { describeResult, resultTitle } from "./describe";
import { DownloadButton } from "./DownloadButton";
import { Imported } from "./Imported";
import { strategyFact, toolFacts } from "./jobFacts";
import { Jobs } from "./Jobs";
import { Modules } from "./Modules";
import { Note } from "./Note";
import { Seeds } from "./Seeds";
import { SourceList, SourceViewer } from "./Sources";

export function ResultPage({ id }: { id: number }) {
  return (
    <Loaded query={useResult(id)}>
      {(row) => (
        <>
          <PageHeader
            title={resultTitle(row)}
            badge={<ResultStatus row={row} />}
            description={describeResult(row)}
            action={
              <Group gap="xs">
                <CompareWith row={row} />
                {!row.provenance && (row.status === "ok" || row.status === "failed") && (
                  <DownloadButton
                    name={`${row.core}-${id}.zip`}
                    label="Reproduction bundle"
                    fetch={() => fetchBundle(id)}
                  />
                )}
              </Group>
            }
          />
          <Problems {...row} />
          <Section title="Figures">
            <Figures row={row} />
          </Section>
          {row.provenance ? (
            <Imported row={row} provenance={row.provenance} />
          ) : (
            <Measured row={row} />
          )}
        </>
      )}
    </Loaded>
  );
}

function Measured({ row }: { row: ResultDetail }) {
  const cleaned = row.jobs.some((job) => job.deleted.length > 0);
  return (
    <>
      {row.target !== null && (
        <Section title="Resources by module">
          <Modules row={row} />
        </Section>
      )}
      {row.jobs.some((job) => job.stage === "route") && (
        <Section title="Timing and placement">
          <Seeds row={row} />
        </Section>
      )}
      <Section title="Jobs">
        {cleaned && (
          <Note>
            A clean-up has deleted some files, which each job lists. Every figure and source is
            kept.
          </Note>
        )}
        <Jobs jobs={row.jobs} />
      </Section>
      <Section title="Provenance">
        <Facts facts={provenance(row)} wide />
      </Section>
      <Section title="Sources">
        <SourceList paths={row.sources} />
      </Section>
      <SourceViewer owner={`result ${row.id}`} fetch={(path) => fetchResultSource(row.id, path)} />
    </>
  );
}

function provenance(row: ResultDetail): Fact[] {
  return [
    [
      "Core and revision",
      <>
        <Anchor component={Link} href={`/cores/${row.core}`} inherit display="block">
          {row.core}
        </Anchor>
        <Code p={0} bg="none">
          {row.revision}
        </Code>
      </>,
    ],
    strategyFact(row),
    ...toolFacts(Object.fromEntries(row.jobs.map((job) => [job.stage, job.tools]))),
  ];
}
