import { Checkbox, Divider, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Core } from "../api/types";
import { plural } from "../format";
import { countVariants, presetParams, type Draft } from "./draft";
import { ParameterPicker } from "./ParameterPicker";

interface Props {
  cores: Core[];
  chosen: Draft["cores"];
  onChange: (chosen: Draft["cores"]) => void;
  exclude?: Draft["exclude"];
  onExclude?: (exclude: Draft["exclude"]) => void;
}

export function CorePicker({ cores, chosen, onChange, exclude, onExclude }: Props) {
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
          description={core.summary || (core.uploaded && "Uploaded")}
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
            exclude={exclude?.[core.name] ?? ""}
            onExclude={(text) => onExclude?.({ ...exclude, [core.name]: text })}
            onChange={(next) => onChange({ ...chosen, [core.name]: next })}
          />
        )}
      </Fragment>
    );
  });
}
