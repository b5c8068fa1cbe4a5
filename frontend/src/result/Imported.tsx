import { Code } from "@mantine/core";
import type { ResultDetail } from "../api/types";
import { Facts, type Fact } from "../components/Facts";
import { Section } from "../components/Section";
import { formatFixed, formatTime, shortDigest } from "../format";
import { strategyFact, toolFacts } from "./jobFacts";
import { Note } from "./Note";
import { SmallTable } from "./SmallTable";

interface Props {
  row: ResultDetail;
  provenance: NonNullable<ResultDetail["provenance"]>;
}

/** What is known of a row that another installation measured. */
export function Imported({ row, provenance }: Props) {
  const { origin, measured_at, sources, tools, route_seeds, route_arguments } = provenance;
  const seeds = route_seeds.map((seed, index) => (
    <div key={seed}>
      Seed {seed}: {formatFixed(row.seed_fmax_mhz?.[index] ?? null, 2)} MHz
    </div>
  ));
  const routes: Fact[] = [
    ["Fmax by seed", seeds],
    ["Router’s options", route_arguments.join(" ")],
  ];
  const facts: Fact[] = [
    ["Measured on", origin],
    ["Measured at", formatTime(measured_at)],
    [
      "Revision",
      <Code key="revision" p={0} bg="none">
        {row.revision}
      </Code>,
    ],
    strategyFact(row),
    ...toolFacts(tools),
    ...(seeds.length > 0 ? routes : []),
  ];
  return (
    <>
      <Section title="Provenance">
        <Note>
          This row was imported, so its logs, modules and critical path are not here. A sweep that
          asks for the same point measures it anew.
        </Note>
        <Facts facts={facts} wide />
      </Section>
      <Section title="Sources">
        <SmallTable label="Sources" headings={["File", "SHA-256"]}>
          {row.sources.map((path) => (
            <tr key={path}>
              <th scope="row">{path}</th>
              <td>
                <Code p={0} bg="none" title={sources[path]}>
                  {shortDigest(sources[path] ?? "")}
                </Code>
              </td>
            </tr>
          ))}
        </SmallTable>
      </Section>
    </>
  );
}
