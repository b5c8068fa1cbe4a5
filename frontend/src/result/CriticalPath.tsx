import { ColorSwatch, Flex, Group, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Hop } from "../api/types";
import { MISSING, plural } from "../format";
import { OWNER_NAMES } from "./owners";
import { SmallTable } from "./SmallTable";
import { SourceLink } from "./Sources";

const KINDS = [
  { field: "routing_ns", label: "Routing", color: "var(--mantine-color-orange-4)" },
  { field: "logic_ns", label: "Logic", color: "var(--mantine-color-indigo-6)" },
] as const;

interface Props {
  path: Hop[];
  /** Told which hop the pointer is on. */
  onPoint: (hop: number | null) => void;
}

export function CriticalPath({ path, onPoint }: Props) {
  const period = path.at(-1)?.arrival_ns ?? 0;
  const untraced = path.some(({ cell }) => cell.owner === "core" && cell.module === null);
  return (
    <>
      <Group gap="0 1rem" role="group" aria-label="Shares of the delay">
        <b>
          {period.toFixed(2)} ns through {plural(path.length, "cell")}
        </b>
        {KINDS.toReversed().map(({ field, label, color }) => {
          const delay = path.reduce((sum, hop) => sum + hop[field], 0);
          return (
            <Group key={field} gap={6}>
              <ColorSwatch color={color} size={10} withShadow={false} />
              {label} {delay.toFixed(2)} ns ({((100 * delay) / period).toFixed(0)}%)
            </Group>
          );
        })}
      </Group>
      <Flex h={12} bdrs="sm" style={{ overflow: "hidden" }} aria-hidden>
        {path.map((hop, index) => (
          <Fragment key={index}>
            {KINDS.map(({ field, color }) => (
              <div
                key={field}
                style={{ width: `${(100 * hop[field]) / period}%`, background: color }}
              />
            ))}
          </Fragment>
        ))}
      </Flex>
      <SmallTable
        label="Critical path"
        headings={[
          "Cell",
          "Instance and signal",
          "Source",
          ...["Routing", "Logic", "Arrival (ns)"].map((numeric) => ({ numeric })),
        ]}
      >
        {path.map(({ cell, routing_ns, logic_ns, arrival_ns }, index) => (
          <tr
            key={index}
            onPointerEnter={() => onPoint(index)}
            onPointerLeave={() => onPoint(null)}
          >
            <td title={cell.name}>{cell.type ?? cell.name}</td>
            <td data-prose style={{ overflowWrap: "anywhere" }}>
              {cell.inferred && "≈ "}
              {cell.instance ?? OWNER_NAMES[cell.owner]}{" "}
              <Text span inherit c="dimmed">
                {cell.signal}
              </Text>
            </td>
            <td>{cell.source ? <SourceLink {...cell.source} /> : MISSING}</td>
            <td data-numeric>{index === 0 ? MISSING : routing_ns.toFixed(2)}</td>
            <td data-numeric>{logic_ns.toFixed(2)}</td>
            <td data-numeric>{arrival_ns.toFixed(2)}</td>
          </tr>
        ))}
      </SmallTable>
      <Text size="xs" c="dimmed">
        Logic includes the registers’ own delays.{" "}
        {untraced
          ? "This result’s synthesis did not record source lines. Sweep the variant again to get them."
          : "Mapping loses the line of a LUT, so its link goes to the signal that it drives, or else to its module."}
        {path.some(({ cell }) => cell.inferred) && " ≈ marks an instance that is only inferred."}
      </Text>
    </>
  );
}
