import { Box, Group, Progress, Text, UnstyledButton } from "@mantine/core";
import { useState } from "react";
import { useModules } from "../api/results";
import type { Area, Block, Hierarchy, ResultDetail } from "../api/types";
import { formatCount, plural } from "../format";
import { Note } from "./Note";
import { Part } from "./Part";
import { formatTotal, usedResources } from "./resources";
import { SmallTable } from "./SmallTable";
import { SourceLink } from "./Sources";

const OPEN_DEPTH = 2;
const INDENT_PX = 16;

export function Modules({ row }: { row: ResultDetail }) {
  const synthesis = row.jobs.find((job) => job.stage === "synthesise");
  if (row.kge !== null) return <Note>On standard cells, synthesis keeps no trace of modules.</Note>;
  if (row.luts === null) return <Note>These come with a finished synthesis.</Note>;
  if (!synthesis?.artifacts.includes("origins.json"))
    return (
      <Note>
        This synthesis did not record its modules, as earlier versions did not. Sweep the variant
        again to get them.
      </Note>
    );
  return <LoadedModules id={row.id} />;
}

function LoadedModules({ id }: { id: number }) {
  return (
    <Part query={useModules(id)} what="The modules">
      {(hierarchy) => <ModuleTable {...hierarchy} />}
    </Part>
  );
}

function ModuleTable({ top, packing_luts }: Hierarchy) {
  const resources = usedResources(top.total);
  return (
    <>
      <SmallTable
        label="Resources by module"
        headings={[
          "Instance",
          "Module",
          ...resources.map(([, numeric]) => ({ numeric })),
          "Share of the LUTs",
        ]}
      >
        <Rows block={top} depth={0} whole={top.total} />
      </SmallTable>
      <Text size="xs" c="dimmed">
        Each row includes those under it.
        {packing_luts !== 0 &&
          ` Packing ${packing_luts > 0 ? "adds" : "saves"} ${plural(Math.abs(packing_luts), "LUT")}, which no module is charged for.`}
        {hasApproximate(top) &&
          " ≈ marks an approximate figure: the module was merged with others before mapping, so its logic is told from theirs only by the signals that it drives."}
      </Text>
    </>
  );
}

function hasApproximate({ approximate, blocks }: Block): boolean {
  return approximate.length > 0 || blocks.some(hasApproximate);
}

interface RowProps {
  block: Block;
  depth: number;
  whole: Area;
}

function Rows({ block, depth, whole }: RowProps) {
  const [open, setOpen] = useState(depth < OPEN_DEPTH);
  const { name, module, copies, source, total, blocks } = block;
  const share = whole.luts && (100 * total.luts) / whole.luts;
  const label = copies > 1 ? `${name} ×${formatCount(copies)}` : name;
  return (
    <>
      <tr>
        <th scope="row">
          <Box pl={depth * INDENT_PX}>
            {blocks.length > 0 ? (
              <UnstyledButton fz="inherit" aria-expanded={open} onClick={() => setOpen(!open)}>
                <Box component="span" display="inline-block" w={INDENT_PX} aria-hidden>
                  {open ? "▾" : "▸"}
                </Box>
                {label}
              </UnstyledButton>
            ) : (
              <Box pl={INDENT_PX}>{label}</Box>
            )}
          </Box>
        </th>
        <td>{source ? <SourceLink {...source}>{module}</SourceLink> : module}</td>
        {usedResources(whole).map(([resource]) => (
          <td key={resource} data-numeric>
            {formatTotal(block, resource)}
          </td>
        ))}
        <td width="25%">
          <Group gap="xs" wrap="nowrap">
            <Box w={36} ta="right" flex="none">
              {share.toFixed(0)}%
            </Box>
            <Progress value={share} flex={1} miw={60} aria-hidden />
          </Group>
        </td>
      </tr>
      {open &&
        blocks.map((inner, index) => (
          <Rows key={index} block={inner} depth={depth + 1} whole={whole} />
        ))}
    </>
  );
}
