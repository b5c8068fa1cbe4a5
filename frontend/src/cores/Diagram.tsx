import { Anchor, Text } from "@mantine/core";
import { Link } from "wouter";
import type { Block, Hierarchy, Port, Result } from "../api/types";
import { formatCount, plural } from "../format";
import { resultTitle } from "../result/describe";
import { formatTotal, usedResources } from "../result/resources";
import { SourceLink } from "../result/Sources";
import classes from "./Diagram.module.css";

const MAX_DEPTH = 4;
const MAX_BLOCKS = 12;

/** The top module between its ports, with each instance inside the one that holds it. */
export function Diagram({ ports, top, row }: Hierarchy & { row: Result }) {
  return (
    <figure className={classes.figure}>
      <div className={classes.diagram}>
        <Ports label="Inputs" ports={ports.filter(({ direction }) => direction === "input")} />
        <Box block={top} depth={0} outerCopies={1} />
        <Ports label="Outputs" ports={ports.filter(({ direction }) => direction !== "input")} />
      </div>
      <Text component="figcaption" size="xs" c="dimmed" mt="sm">
        The ports and instances of{" "}
        <Anchor component={Link} href={`/results/${row.id}`} inherit underline="always">
          {resultTitle(row)} on {row.target}
        </Anchor>
        . Areas are those of all copies together, before packing, and ≈ marks an approximate one.
      </Text>
    </figure>
  );
}

function Ports({ label, ports }: { label: "Inputs" | "Outputs"; ports: Port[] }) {
  return (
    <ul className={classes.ports} aria-label={label}>
      {ports.map(({ name, width, direction }) => (
        <li key={name} data-bus={width > 1}>
          <span>
            {name}
            {width > 1 && <small> {width} bits</small>}
            {direction === "inout" && <small> inout</small>}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Box({ block, depth, outerCopies }: { block: Block; depth: number; outerCopies: number }) {
  const { name, module, copies, source, total, blocks } = block;
  const shown = blocks.slice(0, depth < MAX_DEPTH ? MAX_BLOCKS : 0);
  const area = usedResources(total).map(
    ([resource, unit]) =>
      `${formatTotal(block, resource)} ${total[resource] === 1 ? unit.replace(/s$/, "") : unit}`,
  );
  return (
    <div className={classes.block} data-stacked={copies > outerCopies} data-odd={depth % 2 === 1}>
      <div>
        <b>{source ? <SourceLink {...source}>{module}</SourceLink> : module}</b>
        {copies > outerCopies && ` ×${formatCount(copies / outerCopies)}`}
        <small>{[depth > 0 && name, ...area].filter(Boolean).join(" · ")}</small>
      </div>
      {blocks.length > 0 && (
        <div className={classes.inside}>
          {shown.map((inner, index) => (
            <Box key={index} block={inner} depth={depth + 1} outerCopies={copies} />
          ))}
          {blocks.length > shown.length && (
            <small>{plural(blocks.length - shown.length, "more instance")}</small>
          )}
        </div>
      )}
    </div>
  );
}
