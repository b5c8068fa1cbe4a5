import { useResults } from "../api/queries";
import { Loaded } from "../components/Loaded";
import { ResultsTable } from "./ResultsTable";
import { useResultQuery } from "./useResultQuery";

interface Props {
  sweep?: number;
  core?: string;
  /** Fetches again whenever this changes. */
  version?: string;
}

/** The rows of a sweep or of a core. */
export function ResultsPanel({ sweep, core }: Props) {
  const { sortAndPage } = useResultQuery();
  const results = useResults({ ...sortAndPage, sweep, core: core ? [core] : [] });
  return (
    <Loaded query={results}>
      {(page) => <ResultsTable page={page} stale={results.isPlaceholderData} />}
    </Loaded>
  );
}
