import { Button, ColorSwatch, Group, Switch, Text } from "@mantine/core";
import { useMemo, useState } from "react";
import type { Hop, Region } from "../api/types";
import { plural } from "../format";
import { OWNER_NAMES } from "./owners";

const MODULE_COLORS = [
  "blue-5",
  "orange-5",
  "teal-5",
  "grape-5",
  "lime-6",
  "pink-4",
  "cyan-3",
  "yellow-4",
  "violet-3",
  "red-7",
];
const TILE = 0.9;
const MARGIN = 1;

interface Props {
  regions: Region[];
  path: Hop[];
  pointed: number | null;
}

export function PlacementMap({ regions, path, pointed }: Props) {
  const [alone, setAlone] = useState<string | null>(null);
  const [zoomed, setZoomed] = useState(false);
  const layers = useMemo(() => draw(regions), [regions]);
  const whole = useMemo(() => {
    // nextpnr leaves the cells that drive constants anywhere.
    const design = regions.filter(({ owner }) => owner !== "router");
    return frame(
      design.flatMap(({ x }) => x),
      design.flatMap(({ y }) => y),
    );
  }, [regions]);
  const box = zoomed
    ? frame(
        path.map((hop) => hop.x),
        path.map((hop) => hop.y),
      )
    : whole;
  const unit = Math.max(box.width, box.height) / 150;
  const points = path.map(({ x, y }) => `${x + TILE / 2},${y + TILE / 2}`).join(" ");
  return (
    <>
      <svg
        role="img"
        aria-label="The placed cells by module, with the critical path"
        viewBox={`${box.x} ${box.y} ${box.width} ${box.height}`}
        style={{ maxHeight: "28rem", background: "var(--subtle-background)", borderRadius: 8 }}
      >
        {layers.map(({ name, color, outline }) => (
          <path key={name} d={outline} fill={color} opacity={alone && alone !== name ? 0.12 : 0.9}>
            <title>{name}</title>
          </path>
        ))}
        <g fill="none" strokeLinejoin="round" pointerEvents="none">
          <polyline points={points} stroke="var(--mantine-color-body)" strokeWidth={1.8 * unit} />
          <polyline points={points} stroke="var(--mantine-color-bright)" strokeWidth={0.8 * unit} />
        </g>
        {path.map(({ x, y, cell }, index) => (
          <circle
            key={index}
            cx={x + TILE / 2}
            cy={y + TILE / 2}
            r={unit * (index === pointed ? 3.2 : index === 0 ? 2 : 1.1)}
            fill={`var(--mantine-color-${index === pointed ? "red-6" : index === 0 ? "body" : "bright"})`}
            stroke="var(--mantine-color-bright)"
            strokeWidth={0.6 * unit}
          >
            <title>{`${cell.instance ?? cell.name}, column ${x}, row ${y}`}</title>
          </circle>
        ))}
      </svg>
      <Group gap={4} role="group" aria-label="Pick out a module">
        {layers.map(({ name, color, cells }) => (
          <Button
            key={name}
            size="compact-xs"
            fw={400}
            variant={alone === name ? "light" : "default"}
            title={plural(cells, "cell")}
            aria-pressed={alone === name}
            leftSection={
              <ColorSwatch component="span" color={color} size={10} withShadow={false} />
            }
            onClick={() => setAlone(alone === name ? null : name)}
          >
            {name}
          </Button>
        ))}
      </Group>
      <Switch
        size="xs"
        label="Zoom to the critical path"
        checked={zoomed}
        onChange={() => setZoomed(!zoomed)}
      />
      <Text size="xs" c="dimmed">
        The part of the device that is in use. A square is a tile, divided among the modules that
        have cells on it. The path starts at the hollow dot, and is drawn straight, not along its
        wires.
      </Text>
    </>
  );
}

/** One outline for each region. The regions that share a tile lie side by side in it. */
function draw(regions: Region[]) {
  const filled = new Map<string, number>();
  const slices = regions.map((region) =>
    region.cells.map((cells, index) => {
      const [x, y] = [region.x[index] ?? 0, region.y[index] ?? 0];
      const before = filled.get(`${x},${y}`) ?? 0;
      filled.set(`${x},${y}`, before + cells);
      return { x, y, before, cells };
    }),
  );
  const modules = regions.filter(({ owner }) => owner === "core");
  return regions.map((region, index) => {
    const shade = MODULE_COLORS[modules.indexOf(region) % MODULE_COLORS.length];
    return {
      name: region.module ?? OWNER_NAMES[region.owner],
      color: `var(--mantine-color-${shade ?? (region.owner === "harness" ? "gray-5" : "gray-7")})`,
      cells: region.cells.reduce((sum, cells) => sum + cells),
      outline: (slices[index] ?? [])
        .map(({ x, y, before, cells }) => {
          const step = TILE / (filled.get(`${x},${y}`) ?? cells);
          const [left, right] = [before, before + cells].map((n) => (x + n * step).toFixed(2));
          return `M${left ?? x} ${y}v${TILE}H${right ?? x}V${y}z`;
        })
        .join(""),
    };
  });
}

function frame(xs: number[], ys: number[]) {
  const [x, width] = span(xs);
  const [y, height] = span(ys);
  return { x, y, width, height };
}

function span(values: number[]): [start: number, length: number] {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return [low - MARGIN, high - low + TILE + 2 * MARGIN];
}
