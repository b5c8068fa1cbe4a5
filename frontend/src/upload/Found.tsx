import { Alert, Spoiler, Text } from "@mantine/core";
import { Facts } from "../components/Facts";
import { SmallTable } from "../result/SmallTable";
import type { Findings } from "./useUpload";

export function Found({ core, sources, notes, is_new }: Findings) {
  return (
    <>
      <Facts
        facts={[
          ["Core", core.name],
          ["Revision", `${core.revision.slice(0, 8)}${is_new ? "" : " (uploaded before)"}`],
          ["Top module", core.top],
          ["Clocks", core.clocks.join(", ") || "None"],
          ["Bench", core.algorithms.join(", ") || "None: area and Fmax only"],
        ]}
      />
      {notes.map((note) => (
        <Alert key={note} color="yellow" role="note">
          {note}
        </Alert>
      ))}
      {core.parameters.length > 0 && (
        <SmallTable label="Parameters" headings={["Parameter", "Type", "Default"]}>
          {core.parameters.map(({ name, type, default: value }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td data-prose>{type?.kind}</td>
              <td data-prose>{value === null ? <i>derived</i> : String(value)}</td>
            </tr>
          ))}
        </SmallTable>
      )}
      <Spoiler maxHeight={60} showLabel="Show all" hideLabel="Show fewer" fz="sm">
        <Text size="sm" c="dimmed">
          Sources: {sources.join(", ")}
        </Text>
      </Spoiler>
    </>
  );
}
