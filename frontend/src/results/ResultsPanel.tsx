import { Anchor, Text } from "@mantine/core";
import { Link } from "wouter";
import { Loaded } from "../components/Loaded";
import { usePaging } from "../components/usePaging";
import { ComparisonTable } from "./ComparisonTable";
import { useComparison } from "./queries";
import { explorerHref, useView } from "./view";

interface Props {
  sweep?: number;
  core?: string;
  /** Fetches again whenever this changes. */
  version?: string;
}

/** The rows of a sweep or of a core. */
export function ResultsPanel({ sweep, core, version }: Props) {
  const [{ sort }] = useView();
  const view = { sweep, core: core ? [core] : [], sort };
  const query = useComparison(view, usePaging().paging, version);
  return (
    <Loaded query={query}>
      {(comparison) =>
        comparison.total === 0 ? (
          <Text c="dimmed" size="sm">
            Nothing has been measured yet.
          </Text>
        ) : (
          <>
            <ComparisonTable comparison={comparison} stale={query.isPlaceholderData} />
            <Anchor component={Link} href={explorerHref(view)} size="sm" w="fit-content">
              Compare, plot and export these rows
            </Anchor>
          </>
        )
      }
    </Loaded>
  );
}
