import { Checkbox, Divider, Text } from "@mantine/core";
import { Fragment, useState } from "react";
import type { Core } from "../api/types";
import { plural } from "../format";
import { countVariants, presetParams, type Draft } from "./draft";
import { ParameterPicker } from "./ParameterPicker";

interface Props {
  cores: Core[];
  chosen: Draft["cores"];
  onChange: (chosen: Draft["cores"]) => void;
  exclude: Draft["exclude"];
  onExclude: (exclude: Draft["exclude"]) => void;
}

export function CorePicker({ cores, chosen, onChange, exclude, onExclude }: Props) {
  // A core that the page opened with comes first, and stays there when it is unticked.
  const [first] = useState(() => Object.keys(chosen));
  const rank = (core: Core) => (first.includes(core.name) ? 0 : 1);

  function toggle(core: Core) {
    const { [core.name]: removed, ...others } = chosen;
    onChange(removed ? others : { ...others, [core.name]: presetParams(core) });
  }

  return [...cores]
    .sort((a, b) => rank(a) - rank(b))
    .map((core) => {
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
                <b>{core.uploaded ? core.name : core.title}</b>{" "}
                <Text span inherit c="dimmed" ml={4}>
                  {core.uploaded ? "uploaded" : core.name}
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
              onExclude={(text) => onExclude({ ...exclude, [core.name]: text })}
              onChange={(next) => onChange({ ...chosen, [core.name]: next })}
            />
          )}
        </Fragment>
      );
    });
}
