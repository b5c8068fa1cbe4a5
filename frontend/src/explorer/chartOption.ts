import type { CustomSeriesRenderItem, EChartsOption, SeriesOption } from "echarts";
import type { Plot, Series } from "../results/types";

const MANY_POINTS = 2000;
const LOG_MARGIN = 1.15;

interface Look {
  text: string;
  rule: string;
  surface: string;
}

const LOOKS: Record<"light" | "dark", Look> = {
  light: { text: "#495057", rule: "#e9ecef", surface: "#ffffff" },
  dark: { text: "#c9c9c9", rule: "#3b3b3b", surface: "#2e2e2e" },
};

const short = (value: number) => String(Number(value.toPrecision(4)));

/** The plot's series keep their places, so an event's indexes lead back into `plot.series`. */
export function chartOption(plot: Plot, scheme: keyof typeof LOOKS, width: number): EChartsOption {
  const look = LOOKS[scheme];
  const labels = { color: look.text, hideOverlap: true };
  const many = plot.series.reduce((count, { x }) => count + x.length, 0) > MANY_POINTS;
  const bars = plot.series.filter(({ style }) => style === "bars");
  const listed = plot.series.filter(({ style }) => style !== "guide");

  // ECharts would round a logarithmic axis out to whole decades, and leave most of it empty.
  const logScale = (name: "x" | "y") => {
    const values = plot.series.flatMap((series) => series[name]);
    const min = values.reduce((a, b) => Math.min(a, b)) / LOG_MARGIN;
    const max = values.reduce((a, b) => Math.max(a, b)) * LOG_MARGIN;
    const ticks = { customValues: logTicks(min, max) };
    return { type: "log" as const, min, max, axisTick: ticks, axisLabel: { ...labels, ...ticks } };
  };

  const axis = (name: "x" | "y", { label, log, categories } = plot[name]) => ({
    name: label,
    nameLocation: "middle" as const,
    nameGap: name === "x" ? 28 : 48,
    nameTextStyle: { color: look.text },
    splitLine: { lineStyle: { color: look.rule } },
    axisLine: { lineStyle: { color: look.text } },
    ...(categories
      ? {
          type: "category" as const,
          data: categories,
          inverse: true,
          axisLabel: { ...labels, interval: 0, width: width / 2, overflow: "truncate" as const },
        }
      : log
        ? logScale(name)
        : { type: "value" as const, scale: bars.length === 0, axisLabel: labels }),
  });

  return {
    animation: false,
    grid: { top: 44, right: 56, bottom: 8, left: 8, outerBoundsMode: "same" },
    legend: {
      type: "scroll",
      top: 0,
      data: [...new Set(listed.map(({ name }) => name))],
      textStyle: { color: look.text },
      pageTextStyle: { color: look.text },
    },
    tooltip: {
      confine: true,
      transitionDuration: 0,
      backgroundColor: look.surface,
      textStyle: { color: look.text, fontSize: 12 },
      formatter: (item) =>
        Array.isArray(item) ? "" : describe(plot, item.seriesIndex ?? 0, item.dataIndex),
    },
    xAxis: axis("x"),
    yAxis: axis("y"),
    series: [
      ...plot.series.map((series) => drawn(series, many, look)),
      ...bars.map(whiskers(look)),
    ],
  };
}

function logTicks(min: number, max: number): number[] {
  const decades = Math.log10(max / min);
  const steps = decades > 4 ? [1] : decades > 1 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 6, 8];
  const first = Math.floor(Math.log10(min));
  return Array.from({ length: Math.ceil(decades) + 1 }, (_, decade) => first + decade)
    .flatMap((decade) => steps.map((step) => Number(`${step}e${decade}`)))
    .filter((tick) => min <= tick && tick <= max);
}

/** An element, because ECharts would read a string as HTML. */
function describe(plot: Plot, seriesIndex: number, point: number): HTMLElement {
  const series = plot.series[seriesIndex];
  const lines = [series?.labels[point]];
  for (const name of plot.y.categories ? (["x"] as const) : (["x", "y"] as const)) {
    lines.push(`${plot[name].label}: ${short(series?.[name][point] ?? NaN)}`);
  }
  return Object.assign(document.createElement("div"), { innerText: lines.join("\n") });
}

function drawn({ name, style, colour, x, y }: Series, many: boolean, look: Look): SeriesOption {
  const common = { name, color: colour, data: x.map((value, i) => [value, y[i] ?? NaN]) };
  const hollow = {
    itemStyle: { color: "transparent", borderColor: colour, borderWidth: 1.5, opacity: 1 },
  };
  switch (style) {
    case "points":
      return {
        ...common,
        type: "scatter",
        symbolSize: many ? 4 : 9,
        large: many,
        largeThreshold: 1,
        progressive: 0,
        z: 4,
      };
    case "published":
      return { ...common, type: "scatter", symbol: "diamond", symbolSize: 11, ...hollow };
    case "line":
      return { ...common, type: "line", symbol: "circle", symbolSize: 8 };
    case "bars":
      return { ...common, type: "bar", barGap: "-100%", barMaxWidth: 48 };
    case "front":
      return {
        ...common,
        type: "line",
        silent: true,
        symbol: "circle",
        symbolSize: 15,
        ...hollow,
        lineStyle: { width: 1.25, color: colour },
      };
    case "guide":
      return {
        ...common,
        type: "line",
        silent: true,
        symbol: "none",
        lineStyle: { width: 0.75, type: "dashed" },
        endLabel: { show: true, formatter: () => name, color: look.text, fontSize: 10 },
        labelLayout: { hideOverlap: true },
        z: 1,
      };
  }
}

function whiskers({ text }: Look) {
  const renderItem: CustomSeriesRenderItem = (_, chart) => ({
    type: "polyline",
    shape: { points: [1, 2].map((end) => chart.coord([chart.value(end), chart.value(0)])) },
    style: { stroke: text, lineWidth: 2 },
  });
  return ({ name, y, low, high }: Series): SeriesOption => ({
    name,
    type: "custom",
    silent: true,
    renderItem,
    encode: { y: 0, x: [1, 2] },
    data: y.map((place, i) => [place, low[i], high[i]]),
    z: 5,
  });
}
