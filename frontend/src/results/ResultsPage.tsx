import { Button, MultiSelect, SimpleGrid } from "@mantine/core";
import { Link } from "wouter";
import { useCatalog, useResults } from "../api/queries";
import type { Status } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { STATES } from "../components/StateLabel";
import { humanise } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { ResultsTable } from "./ResultsTable";
import { useResultQuery } from "./useResultQuery";

const STATUSES: Status[] = ["ok", "failed", "running", "queued", "cancelled"];

export function ResultsPage() {
  const { sortAndPage, filters } = useResultQuery();
  const results = useResults({ ...sortAndPage, ...filters });
  const filtered = Object.values(filters).some((values) => values.length > 0);
  return (
    <>
      <PageHeader
        title="Results"
        description="The rows of all sweeps that have a target, each listed once."
      />
      <Filters />
      <Loaded query={results}>
        {(page) =>
          page.total > 0 ? (
            <ResultsTable page={page} stale={results.isPlaceholderData} />
          ) : filtered ? (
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
          )
        }
      </Loaded>
    </>
  );
}

function Filters() {
  const { filters, setQuery } = useResultQuery();
  const catalog = useCatalog().data;
  const options = {
    core: catalog?.cores.map((core) => core.name),
    target: catalog?.targets.map((target) => target.name),
    status: STATUSES.map((value) => ({ value, label: STATES[value].label })),
  };
  return (
    <SimpleGrid role="search" cols={{ base: 1, xs: 3 }} spacing="xs" maw={900}>
      {(["core", "target", "status"] as const).map((name) => (
        <MultiSelect
          key={name}
          label={humanise(name)}
          placeholder={filters[name].length === 0 ? "Any" : undefined}
          data={options[name]}
          value={filters[name]}
          onChange={(values) => setQuery(name, values)}
          searchable
          nothingFoundMessage="Nothing matches"
        />
      ))}
    </SimpleGrid>
  );
}
