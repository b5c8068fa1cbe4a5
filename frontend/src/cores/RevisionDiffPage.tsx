import { Anchor, Group, NativeSelect } from "@mantine/core";
import { Link, useLocation } from "wouter";
import { useCoreHistory, useRevisionDiff } from "../api/cores";
import type { Series } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { shortDigest } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { Note } from "../result/Note";
import { SmallTable } from "../result/SmallTable";
import { SourceChanges } from "../result/SourceChanges";
import { AreaChange, AreaLink, FmaxChange, fmaxText, seriesName } from "./samples";

interface Props {
  name: string;
  before: string;
  after: string;
}

export function RevisionDiffPage({ name, before, after }: Props) {
  return (
    <Loaded query={useRevisionDiff(name, before, after)}>
      {(diff) => (
        <>
          <PageHeader
            title={`${name}: two revisions`}
            description={
              <Anchor component={Link} href={`/cores/${name}`} inherit>
                Back to the core
              </Anchor>
            }
            action={
              <Pickers
                name={name}
                before={shortDigest(diff.before)}
                after={shortDigest(diff.after)}
              />
            }
          />
          <Section title="Results">
            {diff.series.length > 0 ? (
              <Pairs series={diff.series} />
            ) : (
              <Note>No point has been measured in both revisions.</Note>
            )}
          </Section>
          <Section title="Sources">
            <SourceChanges {...diff.sources} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Pickers({ name, before, after }: Props) {
  const [, navigate] = useLocation();
  const known = useCoreHistory(name).data?.revisions.map(({ revision }) => shortDigest(revision));
  const data = [...new Set([...(known ?? []), before, after])];
  const open = (from: string, to: string) => navigate(`/cores/${name}/diff/${from}/${to}`);
  return (
    <Group gap="xs">
      <NativeSelect
        label="From"
        data={data}
        value={before}
        onChange={(event) => open(event.currentTarget.value, after)}
      />
      <NativeSelect
        label="To"
        data={data}
        value={after}
        onChange={(event) => open(before, event.currentTarget.value)}
      />
    </Group>
  );
}

function Pairs({ series }: { series: Series[] }) {
  const numeric = ["Area before", "Area after", "Change", "MHz before", "MHz after", "Change"];
  return (
    <SmallTable
      label="Results of both revisions"
      headings={["Point", ...numeric.map((numeric) => ({ numeric }))]}
    >
      {series.map((point) => {
        const [before, after] = point.samples;
        return (
          before &&
          after && (
            <tr key={before.id}>
              <th scope="row">
                <Anchor component={Link} href={`/results/${before.id}/diff/${after.id}`} inherit>
                  {seriesName(point)}
                </Anchor>
              </th>
              <td data-numeric>
                <AreaLink sample={before} />
              </td>
              <td data-numeric>
                <AreaLink sample={after} />
              </td>
              <td data-numeric>
                <AreaChange before={before} after={after} />
              </td>
              <td data-numeric>{fmaxText(before)}</td>
              <td data-numeric>{fmaxText(after)}</td>
              <td data-numeric>
                <FmaxChange before={before} after={after} />
              </td>
            </tr>
          )
        );
      })}
    </SmallTable>
  );
}
