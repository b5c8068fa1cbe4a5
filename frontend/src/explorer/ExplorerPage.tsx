import { Button, Group } from "@mantine/core";
import { useCallback, useState } from "react";
import { Link } from "wouter";
import { api, dataOf } from "../api/client";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { usePaging } from "../components/usePaging";
import { PageHeader } from "../layout/PageHeader";
import { ComparisonTable } from "../results/ComparisonTable";
import { useComparison } from "../results/queries";
import { useView } from "../results/view";
import { Controls } from "./Controls";
import { CopyLink } from "./CopyLink";
import { ExportMenu } from "./ExportMenu";
import { PlotPanel } from "./PlotPanel";
import { SaveReport } from "./SaveReport";

export default function ExplorerPage() {
  const [view, change] = useView();
  const query = useComparison(view, usePaging().paging);
  const [pointed, setPointed] = useState<number | null>(null);
  // Stable, so that pointing at one line does not draw the other 99 again.
  const pin = useCallback((baseline: number | null) => change({ baseline }), [change]);

  return (
    <>
      <PageHeader
        title="Results"
        description="Filter, pivot and plot everything that has been measured."
        action={
          <Group gap="xs">
            <CopyLink />
            <SaveReport view={view} />
            <ExportMenu
              name="results"
              hasPlot={Boolean(view.plot)}
              fetchFile={(format) =>
                dataOf(
                  api.GET("/api/v1/comparison/export", {
                    params: { query: { ...view, format } },
                    parseAs: "blob",
                  }),
                )
              }
            />
          </Group>
        }
      />
      <Controls view={view} change={change} />
      <Loaded query={query}>
        {(comparison) =>
          comparison.total + comparison.table.lines.length === 0 ? (
            <NoRows filtered={Object.keys(view).length > 0} />
          ) : (
            <>
              {view.plot && (
                <PlotPanel
                  view={view}
                  change={change}
                  live={comparison.live}
                  pointed={pointed}
                  onPoint={setPointed}
                />
              )}
              <ComparisonTable
                comparison={comparison}
                stale={query.isPlaceholderData}
                baseline={view.baseline}
                onPin={pin}
                pointed={pointed}
                onPoint={view.plot ? setPointed : undefined}
              />
            </>
          )
        }
      </Loaded>
    </>
  );
}

function NoRows({ filtered }: { filtered: boolean }) {
  return filtered ? (
    <Notice title="No results match" message="No row passes all of these filters.">
      <Button component={Link} href="/results" variant="default">
        Clear the filters
      </Button>
    </Notice>
  ) : (
    <Notice title="No results yet" message="Rows appear here as soon as a sweep starts.">
      <Button component={Link} href="/sweeps/new">
        New sweep
      </Button>
    </Notice>
  );
}
