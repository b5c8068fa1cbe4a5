import { Text } from "@mantine/core";
import type { Core, Parameter } from "../api/types";
import { Note } from "../result/Note";
import { SmallTable } from "../result/SmallTable";

export function Parameters({ parameters, presets }: Core) {
  return (
    <>
      <SmallTable label="Parameters" headings={["Parameter", "Meaning", "Values"]}>
        {parameters.map((parameter) => (
          <tr key={parameter.name}>
            <th scope="row">
              <b>{parameter.name}</b>
            </th>
            <td data-prose>{parameter.description}</td>
            <td data-prose>
              <Values {...parameter} />
            </td>
          </tr>
        ))}
      </SmallTable>
      {Object.entries(presets).map(([name, values]) => (
        <Note key={name}>
          Preset <b>{name}</b>:{" "}
          {Object.entries(values)
            .map(([key, list]) => `${key} = ${list.join(", ")}`)
            .join("; ")}
        </Note>
      ))}
    </>
  );
}

function Values({ choices, default: preset }: Parameter) {
  return choices.map(({ value, label, description }) => (
    <div key={String(value)}>
      <b>{label ?? String(value)}</b>
      {value === preset && " (default)"}{" "}
      <Text span inherit c="dimmed">
        {description}
      </Text>
    </div>
  ));
}
