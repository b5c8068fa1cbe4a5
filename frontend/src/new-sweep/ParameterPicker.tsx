import { Button, Stack, TextInput } from "@mantine/core";
import type { Core, Parameter, Value } from "../api/types";
import { offered, presetParams, toggled, type Params } from "./draft";
import { Toggle, ToggleRow } from "./ToggleRow";

const HINTS: Record<string, string> = {
  integer: "Numbers from 0: 4, 8 or 1..4 or 8..64x2",
  signed: "Numbers: 4, 8 or 1..4 or 8..64x2",
  bits: "Literals: 0xff or 8'hff",
  string: "Texts, with commas between them",
};

interface Props {
  core: Core;
  params: Params;
  exclude: string;
  onChange: (params: Params) => void;
  onExclude: (text: string) => void;
}

export function ParameterPicker({ core, params, exclude, onChange, onExclude }: Props) {
  const presets = Object.entries(core.presets);

  function set({ name, type }: Parameter, values: Value[]) {
    const entries = Object.entries({ ...params, [name]: values });
    // An upload's parameter with no value is left as the HDL has it.
    onChange(
      Object.fromEntries(entries.filter(([key]) => key !== name || !type || values.length > 0)),
    );
  }

  return (
    <Stack role="group" aria-label={`Parameters of ${core.name}`} gap="sm" pl={32}>
      {core.parameters.map((parameter) => {
        const { name, description, type } = parameter;
        const values = params[name] ?? [];
        const choices = offered(parameter);
        return (
          <ToggleRow
            key={name}
            label={name}
            description={description || HINTS[choices.length ? "" : (type?.kind ?? "")]}
          >
            {choices.map((choice) => (
              <Toggle
                key={String(choice.value)}
                label={choice.label ?? String(choice.value)}
                help={choice.description ?? ""}
                pressed={values.includes(choice.value)}
                onClick={() => set(parameter, toggled(values, choice.value))}
              />
            ))}
            {choices.length === 0 && (
              <TextInput
                aria-label={`Values of ${name}`}
                size="xs"
                w={220}
                placeholder={String(parameter.default ?? "derived")}
                value={values.join(",")}
                onChange={({ currentTarget: { value } }) =>
                  set(parameter, value ? value.split(",") : [])
                }
              />
            )}
          </ToggleRow>
        );
      })}
      {core.uploaded && core.parameters.length > 1 && (
        <ToggleRow label="Leave out" description="Combinations: A=1 B=2,3; A=4">
          <TextInput
            aria-label="Combinations to leave out"
            size="xs"
            w={220}
            value={exclude}
            onChange={(event) => onExclude(event.currentTarget.value)}
          />
        </ToggleRow>
      )}
      {presets.length > 0 && (
        <ToggleRow label="Presets">
          {presets.map(([name, preset]) => (
            <Button
              key={name}
              size="compact-xs"
              variant="light"
              onClick={() => onChange(presetParams(core, preset))}
            >
              {name}
            </Button>
          ))}
        </ToggleRow>
      )}
    </Stack>
  );
}
