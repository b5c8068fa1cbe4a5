import { Flex, Radio, Stack, Title } from "@mantine/core";
import { useState } from "react";
import { useLayout } from "../api/results";
import type { Job, ResultDetail } from "../api/types";
import { StateLabel } from "../components/StateLabel";
import { formatFixed, formatSeconds, MISSING } from "../format";
import { CriticalPath } from "./CriticalPath";
import { Note } from "./Note";
import { Part } from "./Part";
import { PlacementMap } from "./PlacementMap";
import { SmallTable } from "./SmallTable";
import { useAddress } from "./useAddress";

function figure({ figures }: Job, name: string): number | null {
  const value = figures?.[name];
  return typeof value === "number" ? value : null;
}

/** Every seed, and the critical path and placement of the chosen one: at first, the median. */
export function Seeds({ row }: { row: ResultDetail }) {
  const { params, change } = useAddress();
  const routes = row.jobs.filter((job) => job.stage === "route");
  const fmax = (job: Job) => figure(job, "fmax_mhz") ?? 0;
  const done = routes.filter((job) => job.figures).toSorted((a, b) => fmax(a) - fmax(b));
  const chosen =
    done.find(({ seed }) => String(seed) === params.get("seed")) ??
    done[Math.floor((done.length - 1) / 2)];
  const numeric = ["Fmax (MHz)", "Logic (ns)", "Routing (ns)", "CPU time"];
  return (
    <>
      <SmallTable
        label="Seeds"
        headings={["Seed", "State", ...numeric.map((numeric) => ({ numeric }))]}
      >
        {routes.map((job) => (
          <tr key={job.key} data-marked={job === chosen}>
            <th scope="row" style={{ verticalAlign: "middle" }}>
              <Radio
                size="xs"
                name="seed"
                label={`Seed ${job.seed ?? MISSING}`}
                disabled={!job.figures}
                checked={job === chosen}
                onChange={() => change({ seed: job.seed })}
              />
            </th>
            <td>
              <StateLabel state={job.state} />
            </td>
            <td data-numeric>{formatFixed(figure(job, "fmax_mhz"), 2)}</td>
            <td data-numeric>{formatFixed(figure(job, "logic_ns"), 2)}</td>
            <td data-numeric>{formatFixed(figure(job, "routing_ns"), 2)}</td>
            <td data-numeric>
              {job.tool_cpu_s === null ? MISSING : formatSeconds(job.tool_cpu_s)}
            </td>
          </tr>
        ))}
      </SmallTable>
      {chosen?.seed ? (
        <SeedLayout id={row.id} seed={chosen.seed} />
      ) : (
        <Note>The critical path and the placement come with a finished route.</Note>
      )}
    </>
  );
}

function SeedLayout({ id, seed }: { id: number; seed: number }) {
  const query = useLayout(id, seed);
  const [pointed, point] = useState<number | null>(null);
  return (
    <Part query={query} what="The critical path">
      {({ path, regions }) => (
        <Flex
          direction={{ base: "column", md: "row" }}
          gap="lg"
          mt="xs"
          opacity={query.isPlaceholderData ? 0.5 : 1}
        >
          <Stack flex={3} miw={0} gap="xs">
            <Title order={3}>Critical path of seed {seed}</Title>
            <CriticalPath path={path} onPoint={point} />
          </Stack>
          <Stack flex={2} miw={0} gap="xs">
            <Title order={3}>Placement of seed {seed}</Title>
            {regions ? (
              <PlacementMap regions={regions} path={path} pointed={pointed} />
            ) : (
              <Note>This route kept no placement, as those of earlier versions did not.</Note>
            )}
          </Stack>
        </Flex>
      )}
    </Part>
  );
}
