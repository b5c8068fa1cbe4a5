import { Checkbox, Group, Paper, Select } from "@mantine/core";
import { api, dataOf } from "../api/client";
import { useLiveQuery } from "../api/queries";
import { Loaded } from "../components/Loaded";
import type { View } from "../results/types";
import type { ChangeView } from "../results/view";
import { PlotFigure, type Box, type Pointing } from "./PlotFigure";
import { useChoices } from "./useChoices";

interface Props extends Pointing {
  view: View;
  change: ChangeView;
  live: boolean;
}

export function PlotPanel({ view, change, live, ...pointing }: Props) {
  const { figures, parameters } = useChoices(view.core);
  const query = { ...view, columns: [], across: undefined, baseline: undefined };
  const plot = useLiveQuery(
    ["plot", query, live],
    () => dataOf(api.GET("/api/v1/comparison/plot", { params: { query } })),
    () => live,
  );
  const scaling = view.plot === "scaling";
  const hasX = scaling || view.plot === "scatter";

  function keepOnly(box: Box) {
    const others = view.where?.filter((term) => !((/^\w+/.exec(term)?.[0] ?? "") in box)) ?? [];
    const bounds = Object.entries(box).flatMap(([field, ends]) => {
      const [low, high] = ends.map((end) => Number(end.toPrecision(4)));
      return [`${field}>=${String(low)}`, `${field}<=${String(high)}`];
    });
    change({ where: [...others, ...bounds] });
  }

  const axis = (name: "x" | "y", data: typeof figures, fallback: string) => (
    <Select
      size="xs"
      label={hasX ? `${name} axis` : "Figure"}
      data={data}
      allowDeselect={false}
      value={view[name] ?? fallback}
      onChange={(field) => change({ [name]: field })}
    />
  );
  const log = (name: "x" | "y") => (
    <Checkbox
      size="xs"
      mb={7}
      label={hasX ? `Log ${name}` : "Log scale"}
      checked={view[`log_${name}`] ?? false}
      onChange={(event) => change({ [`log_${name}`]: event.currentTarget.checked })}
    />
  );

  return (
    <Paper component="section" aria-label="Plot" p="sm">
      <Group align="end" gap="0.375rem 0.75rem" mb="xs">
        {hasX && (scaling ? axis("x", parameters, "param.arch") : axis("x", figures, "luts"))}
        {hasX && log("x")}
        {view.plot !== "seeds" && axis("y", figures, "throughput_mbps")}
        {log("y")}
      </Group>
      <Loaded query={plot}>
        {(data) => <PlotFigure plot={data} onBox={keepOnly} {...pointing} />}
      </Loaded>
    </Paper>
  );
}
