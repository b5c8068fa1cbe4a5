import { NativeSelect, NumberInput, SegmentedControl, Text, TextInput } from "@mantine/core";
import type { SearchDraft } from "./draft";

const RACED = [
  { value: "fmax_mhz", label: "Highest Fmax" },
  { value: "luts", label: "Fewest LUTs" },
  { value: "mbps_per_lut", label: "Most throughput per LUT" },
];
const EXPLORED = [
  ...RACED,
  { value: "throughput_mbps", label: "Highest throughput" },
  { value: "single_stream_mbps", label: "Highest throughput of one stream" },
  { value: "latency_cycles", label: "Shortest latency" },
  { value: "ffs", label: "Fewest flip-flops" },
];
const STARTS: Record<string, SearchDraft> = {
  optimise: { kind: "optimise", figures: ["fmax_mhz"], bounds: "", minutes: 10 },
  explore: { kind: "explore", figures: ["luts", "throughput_mbps"], bounds: "", minutes: 10 },
};
const PURPOSES = {
  measure: "Measures every point.",
  optimise: "Races strategies and seeds on one variant and one target.",
  explore: "Finds the Pareto front on one target, and skips the other points.",
};

interface Props {
  search?: SearchDraft;
  onChange: (search?: SearchDraft) => void;
}

export function SearchPicker({ search, onChange }: Props) {
  const kind = search?.kind ?? "measure";
  return (
    <>
      <div>
        <SegmentedControl
          aria-label="Kind of sweep"
          fullWidth
          data={[
            { value: "measure", label: "Measure" },
            { value: "optimise", label: "Optimise" },
            { value: "explore", label: "Explore" },
          ]}
          value={kind}
          onChange={(chosen) => onChange(STARTS[chosen])}
        />
        <Text size="xs" c="dimmed" mt={4}>
          {PURPOSES[kind]}
        </Text>
      </div>
      {search && <GoalFields search={search} onChange={onChange} />}
    </>
  );
}

function GoalFields({ search, onChange }: Required<Props>) {
  const { kind, figures, bounds, minutes } = search;
  return (
    <>
      {figures.map((figure, place) => (
        <NativeSelect
          key={place}
          label={place === 0 ? "Goal" : "Second goal"}
          data={kind === "optimise" ? RACED : EXPLORED}
          value={figure}
          onChange={({ currentTarget: { value } }) =>
            onChange({ ...search, figures: figures.map((old, i) => (i === place ? value : old)) })
          }
        />
      ))}
      {kind === "explore" && (
        <TextInput
          label="Bounds"
          placeholder="luts<=3000, throughput_mbps>=1000"
          value={bounds}
          onChange={(event) => onChange({ ...search, bounds: event.currentTarget.value })}
        />
      )}
      <NumberInput
        label="Budget"
        description="Minutes of CPU time."
        allowNegative={false}
        value={minutes}
        onChange={(minutes) => onChange({ ...search, minutes })}
      />
    </>
  );
}
