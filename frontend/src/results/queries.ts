import { api, dataOf } from "../api/client";
import { useLiveQuery } from "../api/queries";
import type { Paging } from "../api/types";
import type { View } from "./types";

/** Asks again whenever `version` changes, and for as long as a row on the page is unfinished. */
export function useComparison(view: View, paging: Paging, version?: string) {
  const query = { ...view, ...paging, ...NO_PLOT };
  return useLiveQuery(
    ["comparison", query, version],
    () => dataOf(api.GET("/api/v1/comparison", { params: { query } })),
    (comparison) => comparison.live,
  );
}

const NO_PLOT = { plot: undefined, x: undefined, y: undefined, log_x: false, log_y: false };
