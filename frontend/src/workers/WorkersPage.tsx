import { Paper, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";
import type { components } from "../api/schema";
import { Facts } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { StateLabel } from "../components/StateLabel";
import { Headings, TableFrame } from "../components/TableFrame";
import { formatCount, formatSeconds, formatTime, plural } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { StrandedJobs } from "./StrandedJobs";

type Fleet = components["schemas"]["Fleet"];
type Work = Pick<Fleet["totals"], "done" | "failed" | "cpu_s">;

const POLL_MS = 3000;
const HOUR_S = 3600;
const ENDED = ["Done", "Failed", "CPU time"];

export default function WorkersPage() {
  const fleet = useQuery({
    queryKey: ["workers"],
    queryFn: () => dataOf(api.GET("/api/v1/workers")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <PageHeader
        title="Workers"
        description="Jobs that have ended, and their tools' CPU time, are those of the last 24 hours."
      />
      <Loaded query={fleet}>
        {({ totals, stranded, workers, users }) => (
          <>
            {stranded.map((each) => (
              <StrandedJobs key={each.reason} {...each} />
            ))}
            <Paper p="md">
              <Facts
                facts={[
                  ["Running", `${totals.running} of ${plural(totals.slots, "slot")}`],
                  ["Queued", formatCount(totals.queued)],
                  ["Done", formatCount(totals.done)],
                  ["Failed", formatCount(totals.failed)],
                  ["CPU time", formatCpu(totals.cpu_s)],
                ]}
              />
            </Paper>
            <Workers workers={workers} />
            {users.length > 0 && <Users users={users} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function Workers({ workers }: Pick<Fleet, "workers">) {
  if (workers.length === 0)
    return <Notice title="No worker has joined" message="Start one with “lutsweep worker”." />;
  return (
    <TableFrame label="Workers">
      <Headings names={["Worker", "State", "Running", ...ENDED, "Memory a job", "Tools"]} />
      <tbody>
        {workers.map((worker) => (
          <tr key={worker.id}>
            <td>{worker.name}</td>
            <td>
              <StateLabel state={worker.live ? "ok" : "failed"}>
                {worker.live ? "Live" : `Silent since ${formatTime(worker.seen_at)}`}
              </StateLabel>
            </td>
            <td>
              {worker.running} of {worker.slots}
            </td>
            <Ended {...worker} />
            <td>{formatCount(worker.memory_mb)} MB</td>
            <td>
              <details>
                <summary>{plural(worker.tools.length, "tool")}</summary>
                {worker.tools.map((tool) => (
                  <Text key={tool} size="xs" miw={240}>
                    {tool}
                  </Text>
                ))}
              </details>
            </td>
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}

function Users({ users }: Pick<Fleet, "users">) {
  return (
    <TableFrame label="Queue">
      <Headings names={["User", "Queued", "Running", ...ENDED]} />
      <tbody>
        {users.map((user) => (
          <tr key={user.owner}>
            <td>{user.owner}</td>
            <td>{formatCount(user.queued)}</td>
            <td>{formatCount(user.running)}</td>
            <Ended {...user} />
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}

function Ended({ done, failed, cpu_s }: Work) {
  return (
    <>
      <td>{formatCount(done)}</td>
      <td>{formatCount(failed)}</td>
      <td>{formatCpu(cpu_s)}</td>
    </>
  );
}

function formatCpu(seconds: number): string {
  return seconds < HOUR_S ? formatSeconds(seconds) : `${(seconds / HOUR_S).toFixed(1)} h`;
}
