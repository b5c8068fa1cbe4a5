import { useComputedColorScheme } from "@mantine/core";
import { BarChart, CustomChart, LineChart, ScatterChart } from "echarts/charts";
import {
  BrushComponent,
  GridComponent,
  LegendScrollComponent,
  TooltipComponent,
} from "echarts/components";
import { init, use as register, type ECElementEvent, type EChartsType } from "echarts/core";
import { LabelLayout } from "echarts/features";
import { CanvasRenderer } from "echarts/renderers";
import { useEffect, useEffectEvent, useRef } from "react";
import { useLocation } from "wouter";
import type { Plot } from "../results/types";
import classes from "./Chart.module.css";
import { chartOption } from "./chartOption";
import type { PlotProps } from "./PlotFigure";

register([BarChart, CustomChart, LineChart, ScatterChart, LabelLayout, CanvasRenderer]);
register([BrushComponent, GridComponent, LegendScrollComponent, TooltipComponent]);

const BRUSH = { xAxisIndex: 0, yAxisIndex: 0, seriesIndex: [], toolbox: [] };

export default function Chart(props: PlotProps & { height: number }) {
  const { plot, height, pointed, onPoint, onBox } = props;
  const [, navigate] = useLocation();
  const scheme = useComputedColorScheme();
  const surface = useRef<HTMLDivElement>(null);
  const ring = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  const boxes = onBox !== undefined;

  const onPointer = useEffectEvent(({ type, seriesIndex = 0, dataIndex }: ECElementEvent) => {
    const result = plot.series[seriesIndex]?.results[dataIndex] ?? null;
    if (type !== "click") onPoint?.(type === "mouseout" ? null : result);
    else if (result !== null) navigate(`/results/${result}`);
  });
  const onBrush = useEffectEvent((event: unknown) => {
    const [area] = (event as { areas: { coordRange: [number[], number[]] }[] }).areas;
    if (area && plot.x.field && plot.y.field) {
      onBox?.({ [plot.x.field]: area.coordRange[0], [plot.y.field]: area.coordRange[1] });
    }
  });

  useEffect(() => {
    const made = (chart.current = init(surface.current));
    for (const type of ["click", "mouseover", "mousemove", "mouseout"] as const) {
      made.on(type, (event) => onPointer(event));
    }
    made.on("brushEnd", (event) => onBrush(event));
    const resizing = new ResizeObserver(() => made.resize());
    resizing.observe(made.getDom());
    return () => {
      resizing.disconnect();
      made.dispose();
    };
  }, []);

  useEffect(() => {
    chart.current?.setOption(
      { ...chartOption(plot, scheme, chart.current.getWidth()), ...(boxes && { brush: BRUSH }) },
      true,
    );
    if (boxes) {
      const brushOption = { brushType: "rect", brushMode: "single" };
      chart.current?.dispatchAction({ type: "takeGlobalCursor", key: "brush", brushOption });
    }
  }, [plot, scheme, boxes]);

  // An element of its own, so that pointing never draws 10,000 points again.
  useEffect(() => {
    const place = placeOf(plot, pointed);
    const [left, top] = (place && chart.current?.convertToPixel("grid", place)) ?? [];
    ring.current?.toggleAttribute("hidden", left === undefined);
    ring.current?.style.setProperty("translate", `${String(left)}px ${String(top)}px`);
  }, [plot, pointed]);

  const label = [plot.y.label, plot.x.label].filter(Boolean).join(" against ");
  return (
    <div className={classes.chart}>
      <div ref={surface} role="img" aria-label={label} style={{ height }} />
      <div ref={ring} className={classes.ring} hidden />
    </div>
  );
}

function placeOf(plot: Plot, result: number | null | undefined): number[] | undefined {
  for (const { results, x, y } of result ? plot.series : []) {
    const point = results.indexOf(result ?? null);
    if (point >= 0) return [x[point] ?? NaN, y[point] ?? NaN];
  }
}
