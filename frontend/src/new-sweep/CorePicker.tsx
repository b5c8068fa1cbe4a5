import { Button, Checkbox, Divider, Stack, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Core } from "../api/types";
import { plural } from "../format";
import { countVariants, presetParams, toggled, type Draft, type Params } from "./draft";
import { Toggle, ToggleRow } from "./ToggleRow";

interface Props {
  cores: Core[];
  chosen: Draft["cores"];
  onChange: (chosen: Draft["cores"]) => void;
}

export function CorePicker({ cores, chosen, onChange }: Props) {
  function toggle(core: Core) {
    const { [core.name]: removed, ...others } = chosen;
    onChange(removed ? others : { ...others, [core.name]: presetParams(core) });
  }

  return cores.map((core) => {
    const params = chosen[core.name];
    return (
      <Fragment key={core.name}>
        <Divider color="var(--rule)" />
        <Checkbox
          checked={params !== undefined}
          onChange={() => toggle(core)}
          description={core.summary}
          label={
            <>
              <b>{core.title}</b>{" "}
              <Text span inherit c="dimmed" ml={4}>
                {core.name}
                {params && ` · ${plural(countVariants(params), "variant")}`}
              </Text>
            </>
          }
        />
        {params && (
          <ParameterPicker
            core={core}
            params={params}
            onChange={(next) => onChange({ ...chosen, [core.name]: next })}
          />
        )}
      </Fragment>
    );
  });
}

interface ParameterProps {
  core: Core;
  params: Params;
  onChange: (params: Params) => void;
}

function ParameterPicker({ core, params, onChange }: ParameterProps) {
  const presets = Object.entries(core.presets);
  return (
    <Stack role="group" aria-label={`Parameters of ${core.name}`} gap="sm" pl={32}>
      {core.parameters.map(({ name, description, choices }) => {
        const values = params[name] ?? [];
        return (
          <ToggleRow key={name} label={name} description={description}>
            {choices.map((choice) => (
              <Toggle
                key={String(choice.value)}
                label={choice.label ?? String(choice.value)}
                help={choice.description}
                pressed={values.includes(choice.value)}
                onClick={() => onChange({ ...params, [name]: toggled(values, choice.value) })}
              />
            ))}
          </ToggleRow>
        );
      })}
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
