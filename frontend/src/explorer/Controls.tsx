import { Anchor, Button, Checkbox, Group, MultiSelect, Select, TagsInput } from "@mantine/core";
import { useState } from "react";
import { Link } from "wouter";
import type { Status } from "../api/types";
import { STATES } from "../components/StateLabel";
import { humanise } from "../format";
import type { View } from "../results/types";
import type { ChangeView } from "../results/view";
import classes from "./Controls.module.css";
import { useChoices } from "./useChoices";

const STATUSES: Status[] = ["ok", "failed", "running", "queued", "cancelled"];
const DIMENSIONS = ["core", "algorithm", "target", "strategy"].map((value) => ({
  value,
  label: humanise(value),
}));
const PLOTS = [
  { value: "scatter", label: "Two figures, with the front" },
  { value: "scaling", label: "Scaling" },
  { value: "bars", label: "Bars" },
  { value: "seeds", label: "Seeds" },
];
const EXAMPLES = ["luts<=3000", "fmax_mhz>=100", "throughput_mbps>=1000"];
const NONE = {
  size: "xs",
  placeholder: "None",
  clearable: true,
  clearButtonProps: { "aria-label": "Clear" },
} as const;

export function Controls({ view, change }: { view: View; change: ChangeView }) {
  const [open, setOpen] = useState(false);
  const offered = useChoices(view.core);
  const choices = {
    ...offered,
    status: STATUSES.map((value) => ({ value, label: STATES[value].label })),
    columns: [...offered.fields, ...offered.parameters],
  };
  const dimensions = [...DIMENSIONS, ...offered.parameters];

  const several = (name: keyof typeof choices & keyof View, label: string, empty: string) => (
    <MultiSelect
      size="xs"
      label={label}
      placeholder={view[name]?.length ? undefined : empty}
      data={choices[name]}
      value={view[name] ?? []}
      onChange={(values) => change({ [name]: values })}
      searchable
      nothingFoundMessage="Nothing matches"
    />
  );

  return (
    <div role="search" className={classes.controls} data-open={open}>
      <Button
        className={classes.toggle}
        variant="default"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        Filters and layout
      </Button>
      <div className={classes.grid}>
        {several("core", "Core", "Any")}
        {several("target", "Target", "Any")}
        {several("algorithm", "Algorithm", "Any")}
        {several("strategy", "Strategy", "Any")}
        {several("status", "Status", "Any")}
        <TagsInput
          size="xs"
          label="Where"
          placeholder={view.where?.length ? undefined : EXAMPLES[0]}
          data={[...EXAMPLES, ...offered.conditions]}
          splitChars={[]}
          value={view.where ?? []}
          onChange={(where) => change({ where })}
        />
        <Select
          {...NONE}
          label="Group by"
          data={dimensions}
          value={view.group ?? null}
          onChange={(group) => change({ group })}
        />
        <Select
          {...NONE}
          label="Pivot on"
          data={dimensions}
          value={view.across ?? null}
          onChange={(across) => change({ across, sort: null })}
        />
        {several("columns", "Columns", "Those that tell")}
        {several("literature", "Published rows", "None")}
        <Select
          {...NONE}
          label="Plot"
          data={PLOTS}
          value={view.plot ?? null}
          onChange={(plot) => change({ plot: plot as View["plot"], x: null })}
        />
        <Group gap="0 1rem" mih={30} className={classes.rest}>
          <Checkbox
            size="xs"
            label="Superseded rows"
            checked={view.history ?? false}
            onChange={(event) => change({ history: event.currentTarget.checked })}
          />
          {Object.keys(view).length > 0 && (
            <Anchor component={Link} href="/results" size="xs">
              {view.sweep ? `Reset (only sweep ${view.sweep} is shown)` : "Reset"}
            </Anchor>
          )}
        </Group>
      </div>
    </div>
  );
}
