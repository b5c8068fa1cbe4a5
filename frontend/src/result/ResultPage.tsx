import { Code } from "@mantine/core";
import { useResult } from "../api/queries";
import type { ResultDetail } from "../api/types";
import { Facts, type Fact } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { MISSING } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { Figures } from "../results/Figures";
import { Problems } from "../results/Problems";
import { ResultStatus } from "../results/ResultStatus";
import { showValue, STAGE_NAMES } from "./jobFacts";
import { Jobs } from "./Jobs";

export function ResultPage({ id }: { id: number }) {
  return (
    <Loaded query={useResult(id)}>
      {(row) => (
        <>
          <PageHeader
            title={`${row.core} ${row.variant}`}
            badge={<ResultStatus row={row} />}
            description={describe(row)}
          />
          <Problems {...row} />
          <Section title="Figures">
            <Figures row={row} />
          </Section>
          <Section title="Provenance">
            <Facts facts={provenance(row)} wide />
          </Section>
          <Section title="Jobs">
            <Jobs jobs={row.jobs} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function describe({ id, algorithm, operation, target, form }: ResultDetail): string {
  return [`Result ${id}`, algorithm, operation, target ?? "simulation only", form && `${form} form`]
    .filter(Boolean)
    .join(" · ");
}

function provenance(row: ResultDetail): Fact[] {
  const toolsByStage = new Map(row.jobs.map((job) => [job.stage, job.tools]));
  return [
    [
      "Revision of the core",
      <Code p={0} bg="none">
        {row.revision}
      </Code>,
    ],
    ["Strategy", row.strategy ? `${row.strategy} v${row.strategy_version ?? MISSING}` : MISSING],
    ...[...toolsByStage].map(([stage, tools]): Fact => [STAGE_NAMES[stage], showValue(tools)]),
  ];
}
