import { Anchor, Button, Text, Title } from "@mantine/core";
import { useState } from "react";
import { Link } from "wouter";
import { fetchCoreSource, useCoreHistory, useCoreOverview } from "../api/cores";
import { useCores } from "../api/queries";
import type { Core } from "../api/types";
import { Facts, type Fact } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { NotFound } from "../components/NotFound";
import { Section } from "../components/Section";
import { shortDigest } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { Part } from "../result/Part";
import { SourceList, SourceViewer } from "../result/Sources";
import { ResultsPanel } from "../results/ResultsPanel";
import { Annotation } from "../tags/Annotation";
import { Diagram } from "./Diagram";
import { DrawButton } from "./DrawButton";
import { Parameters } from "./Parameters";
import { Revisions } from "./Revisions";

export function CorePage({ name }: { name: string }) {
  return (
    <Loaded query={useCores()}>
      {(cores) => {
        const core = cores.find((other) => other.name === name);
        return core ? (
          <CoreView core={core} />
        ) : (
          <NotFound message={`There is no core named ${name}.`} />
        );
      }}
    </Loaded>
  );
}

function CoreView({ core }: { core: Core }) {
  const { name, revision } = core;
  // Changes with the progress of a sweep that this page started.
  const [progress, setProgress] = useState("");
  const overview = useCoreOverview(name, revision + progress);
  const history = useCoreHistory(name, revision + progress);
  return (
    <>
      <PageHeader
        title={core.title}
        description={core.summary}
        action={
          <Button component={Link} href={`/sweeps/new?core=${name}`}>
            Sweep this core
          </Button>
        }
      />
      <Annotation kind="core" subject={name} />
      <Section title="About">
        <Facts facts={about(core)} />
        {overview.data?.citations.map(({ text, report }) => (
          <Text key={report} size="sm">
            {text}{" "}
            <Anchor component={Link} href={`/reports/${report}`} inherit underline="always">
              Its tables, reproduced
            </Anchor>
          </Text>
        ))}
        {core.parameters.length > 0 && <Parameters {...core} />}
      </Section>
      <Section title="Diagram">
        <Part query={overview} what="The diagram">
          {({ diagram }) =>
            diagram ? <Diagram {...diagram} /> : <DrawButton core={name} onProgress={setProgress} />
          }
        </Part>
      </Section>
      <Section title="Revisions">
        <Part query={history} what="The revisions">
          {(found) => <Revisions core={name} {...found} />}
        </Part>
      </Section>
      <Title order={2}>Results</Title>
      <ResultsPanel core={name} version={progress} />
      <Section title="Sources">
        <Part query={overview} what="The list of files">
          {({ sources }) => <SourceList paths={sources} />}
        </Part>
      </Section>
      <SourceViewer owner={revision} fetch={(path) => fetchCoreSource(name, path)} />
    </>
  );
}

function about({ name, paper, uploaded, top, clocks, algorithms, revision }: Core): Fact[] {
  return [
    ["Name", name],
    uploaded ? ["Origin", "Uploaded"] : ["Paper", paper],
    ["Top module", top],
    ["Clocks", clocks.join(", ") || "None"],
    ["Algorithms", algorithms.join(", ") || "None: it has no bench"],
    ["Revision", shortDigest(revision)],
  ];
}
