import { Text } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { formatCount } from "../format";

const HEIGHT = 170;
const PAD = { left: 52, right: 32, top: 10, bottom: 24 };
const LABEL_WIDTH = 72;
const COLOR = "var(--mantine-color-anchor)";

interface Point {
  label: string;
  value: number;
  low?: number | null;
  high?: number | null;
}

/** A line through two or more points, evenly spaced. */
export function Trend({ title, points }: { title: string; points: Point[] }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const ticks = ticksAround(
    Math.min(...points.map(({ value, low }) => low ?? value)),
    Math.max(...points.map(({ value, high }) => high ?? value)),
  );
  const [bottom, top] = [Math.min(...ticks), Math.max(...ticks)];
  const step = Math.max(width - PAD.left - PAD.right - 16, 1) / (points.length - 1);
  const x = (index: number) => PAD.left + 16 + index * step;
  const y = (value: number) =>
    PAD.top + ((HEIGHT - PAD.top - PAD.bottom) * (top - value)) / (top - bottom);
  const labelEvery = Math.ceil(LABEL_WIDTH / step);
  return (
    <div ref={ref}>
      <Text size="xs" fw={600}>
        {title}
      </Text>
      <svg
        role="img"
        aria-label={`${title}, by revision`}
        width="100%"
        height={HEIGHT}
        fontSize={11}
        fill="var(--mantine-color-dimmed)"
      >
        {ticks.map((tick) => (
          <g key={tick}>
            <line x1={PAD.left} x2="100%" y1={y(tick)} y2={y(tick)} stroke="var(--rule)" />
            <text x={PAD.left - 6} y={y(tick)} textAnchor="end" dominantBaseline="middle">
              {formatCount(tick)}
            </text>
          </g>
        ))}
        <polyline
          points={points.map(({ value }, index) => `${x(index)},${y(value)}`).join(" ")}
          fill="none"
          stroke={COLOR}
          strokeWidth={2}
        />
        {points.map(({ label, value, low, high }, index) => (
          <g key={label} transform={`translate(${x(index)})`}>
            <title>{`${label}: ${formatCount(value)}`}</title>
            <line
              y1={y(low ?? value)}
              y2={y(high ?? value)}
              stroke={COLOR}
              strokeWidth={6}
              opacity={0.35}
            />
            <circle cy={y(value)} r={4} fill={COLOR} />
            {(points.length - 1 - index) % labelEvery === 0 && (
              <text y={HEIGHT - 6} textAnchor="middle">
                {label}
              </text>
            )}
          </g>
        ))}
      </svg>
    </div>
  );
}

/** Round values that enclose a range. They span a tenth of it at least, so that noise looks small. */
function ticksAround(low: number, high: number): number[] {
  const margin = Math.max(high / 10 - (high - low), high ? 0 : 1) / 2;
  const [from, to] = [Math.max(low - margin, 0), high + margin];
  const power = 10 ** Math.floor(Math.log10((to - from) / 3));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 4 >= to - from) ?? 10);
  const first = Math.floor(from / step);
  return Array.from({ length: Math.ceil(to / step) - first + 1 }, (_, i) => (first + i) * step);
}
