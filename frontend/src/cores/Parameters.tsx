import { Text } from "@mantine/core";
import type { Core, Parameter } from "../api/types";
import { Note } from "../result/Note";
import { SmallTable } from "../result/SmallTable";

const KINDS = {
  integer: "An integer from 0",
  signed: "An integer",
  boolean: "true or false",
  string: "A text",
  bits: "A bit pattern",
};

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

function Values({ choices, type, default: preset }: Parameter) {
  if (choices.length === 0 && type) {
    const values = type.kind === "enum" ? Object.keys(type.members).join(", ") : KINDS[type.kind];
    return (
      <>
        {values}; by default {preset === null ? "derived from the others" : <b>{String(preset)}</b>}
      </>
    );
  }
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
