import { Anchor, Button, Group, Paper, SimpleGrid, Stack } from "@mantine/core";
import { Fragment } from "react";
import { Link } from "wouter";
import { useResultDiff } from "../api/results";
import type { Result, ResultDiff } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { formatCount, humanise, MISSING } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { Figures } from "../results/Figures";
import { Problems } from "../results/Problems";
import { ResultStatus } from "../results/ResultStatus";
import { Change } from "./Change";
import { describeResult, resultTitle } from "./describe";
import { showValue } from "./jobFacts";
import { Note } from "./Note";
import { usedResources } from "./resources";
import { SmallTable } from "./SmallTable";
import { SourceChanges } from "./SourceChanges";

export function DiffPage({ before, after }: { before: number; after: number }) {
  return (
    <Loaded query={useResultDiff(before, after)}>
      {(diff) => (
        <>
          <PageHeader
            title={`Result ${before} against result ${after}`}
            description="Changes are from the first to the second."
            action={
              <Button component={Link} href={`/results/${after}/diff/${before}`} variant="default">
                Swap
              </Button>
            }
          />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Side row={diff.before} />
            <Side row={diff.after} />
          </SimpleGrid>
          <Section title="Figures">
            <Figures row={diff.before} against={diff.after} />
          </Section>
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            <Pairs
              title="Parameters and settings"
              diff={diff}
              pairs={[
                ...diff.parameters,
                ...diff.settings.map((pair) => ({ ...pair, name: humanise(pair.name) })),
              ]}
            />
            <Pairs title="Tools" diff={diff} pairs={diff.tools} />
          </SimpleGrid>
          <Section title="Modules">
            <ModuleChanges {...diff} />
          </Section>
          <Section title="Sources">
            <SourceChanges {...diff.sources} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Side({ row }: { row: Result }) {
  return (
    <Paper p="md">
      <Stack gap={4}>
        <Group gap="0 1rem">
          <Anchor component={Link} href={`/results/${row.id}`} fw={600}>
            {resultTitle(row)}
          </Anchor>
          <ResultStatus row={row} />
        </Group>
        <Note>{describeResult(row)}</Note>
        <Problems {...row} />
      </Stack>
    </Paper>
  );
}

interface PairsProps {
  title: string;
  diff: ResultDiff;
  pairs: ResultDiff["tools"];
}

/** What differs comes first, in bold. */
function Pairs({ title, diff, pairs }: PairsProps) {
  const same = ({ before, after }: (typeof pairs)[number]) => Number(before === after);
  return (
    <Section title={title}>
      <SmallTable
        label={title}
        headings={["Name", `Result ${diff.before.id}`, `Result ${diff.after.id}`]}
      >
        {pairs
          .toSorted((a, b) => same(a) - same(b))
          .map((pair, index) => (
            <tr key={index} data-marked={!same(pair)}>
              <th scope="row">{pair.name}</th>
              {[pair.before, pair.after].map((value, side) => (
                <td key={side} data-prose>
                  {same(pair) ? showValue(value) : <b>{showValue(value)}</b>}
                </td>
              ))}
            </tr>
          ))}
      </SmallTable>
    </Section>
  );
}

function ModuleChanges({ modules, before: first, after: second }: ResultDiff) {
  if (modules === null) return <Note>One of the two has no record of its modules.</Note>;
  const resources = usedResources(...modules.flatMap(({ before, after }) => [before, after]));
  const headings = resources.flatMap(([, name]) => [
    `${name} of ${first.id}`,
    `${name} of ${second.id}`,
    "Change",
  ]);
  return (
    <>
      <SmallTable
        label="Modules"
        headings={["Module", ...headings.map((numeric) => ({ numeric }))]}
      >
        {modules.map(({ module, before, after }) => (
          <tr key={module}>
            <th scope="row">{module}</th>
            {resources.map(([resource]) => (
              <Fragment key={resource}>
                <td data-numeric>{before ? formatCount(before[resource]) : MISSING}</td>
                <td data-numeric>{after ? formatCount(after[resource]) : MISSING}</td>
                <td data-numeric>
                  <Change before={before?.[resource] ?? 0} after={after?.[resource] ?? 0} />
                </td>
              </Fragment>
            ))}
          </tr>
        ))}
      </SmallTable>
      <Note>
        All copies of each module, without the modules inside it, and before packing. The figures of
        modules that were merged before mapping are approximate: each result’s page marks them.
      </Note>
    </>
  );
}
