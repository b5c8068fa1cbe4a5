import { Anchor, Button } from "@mantine/core";
import { Link } from "wouter";
import { useSweeps } from "../api/queries";
import type { Sweep } from "../api/types";
import { LinkRow } from "../components/LinkRow";
import { Loaded } from "../components/Loaded";
import { PagedTable } from "../components/PagedTable";
import { StateLabel } from "../components/StateLabel";
import { usePaging } from "../components/usePaging";
import { formatTime } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { FirstSweep } from "./FirstSweep";
import { RowCounts, RowProgress } from "./RowProgress";

export function SweepsPage() {
  const sweeps = useSweeps(usePaging().paging);
  return (
    <>
      <PageHeader
        title="Sweeps"
        description="Each sweep measures a set of variants on a set of targets."
        action={
          sweeps.data?.total !== 0 && (
            <Button component={Link} href="/sweeps/new">
              New sweep
            </Button>
          )
        }
      />
      <Loaded query={sweeps}>
        {(page) =>
          page.total === 0 ? (
            <FirstSweep />
          ) : (
            <PagedTable label="Sweeps" noun="sweep" page={page} stale={sweeps.isPlaceholderData}>
              <thead>
                <tr>
                  {["ID", "Name", "State", "Progress", "Rows", "Owner", "Started"].map((name) => (
                    <th key={name} scope="col">
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {page.items.map((sweep) => (
                  <SweepRow key={sweep.id} sweep={sweep} />
                ))}
              </tbody>
            </PagedTable>
          )
        }
      </Loaded>
    </>
  );
}

function SweepRow({ sweep }: { sweep: Sweep }) {
  const href = `/sweeps/${sweep.id}`;
  return (
    <LinkRow href={href}>
      <td>{sweep.id}</td>
      <td>
        <Anchor component={Link} href={href} inherit fw={500} display="block" maw="45vw" truncate>
          {sweep.name}
        </Anchor>
      </td>
      <td>
        <StateLabel state={sweep.state} />
      </td>
      <td>
        <RowProgress rows={sweep.rows} />
      </td>
      <td>
        <RowCounts rows={sweep.rows} />
      </td>
      <td>{sweep.owner}</td>
      <td>{formatTime(sweep.created_at)}</td>
    </LinkRow>
  );
}
