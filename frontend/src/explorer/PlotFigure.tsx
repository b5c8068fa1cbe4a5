import { Skeleton, Text } from "@mantine/core";
import { lazy, Suspense } from "react";
import type { Plot } from "../results/types";

const Chart = lazy(() => import("./Chart"));

/** The least and the most, by field. */
export type Box = Record<string, number[]>;

export interface Pointing {
  pointed?: number | null;
  onPoint?: (result: number | null) => void;
}

export interface PlotProps extends Pointing {
  plot: Plot;
  onBox?: (box: Box) => void;
}

export function PlotFigure({ plot, onBox, ...pointing }: PlotProps) {
  if (plot.series.length === 0) {
    return (
      <Text c="dimmed" size="sm" ta="center" py="xl">
        No finished row has what this plot needs.
      </Text>
    );
  }
  const height = plot.y.categories ? 100 + 24 * plot.y.categories.length : 420;
  const boxes =
    plot.x.field && plot.y.field && matchMedia("(pointer: fine)").matches ? onBox : undefined;
  return (
    <>
      <Suspense fallback={<Skeleton height={height} />}>
        <Chart plot={plot} height={height} onBox={boxes} {...pointing} />
      </Suspense>
      <Text size="xs" c="dimmed">
        {plot.notes.join(" ")}
        {plot.series.some(({ results }) => results.length > 0) &&
          ` Click a point to open it${boxes ? ", or drag a box to filter" : ""}.`}
      </Text>
    </>
  );
}
