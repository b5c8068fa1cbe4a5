import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, dataOf } from "./client";
import { isUnfinished } from "./progress";
import { useLiveQuery } from "./queries";
import type { ResultDetail } from "./types";

const MAX_SIBLINGS = 500;

export function useModules(id: number) {
  const params = { path: { result_id: id } };
  return useQuery({
    queryKey: ["result", id, "modules"],
    queryFn: () => dataOf(api.GET("/api/v1/results/{result_id}/modules", { params })),
  });
}

export function useLayout(id: number, seed: number) {
  const params = { path: { result_id: id, seed } };
  return useQuery({
    queryKey: ["result", id, "seed", seed],
    queryFn: () => dataOf(api.GET("/api/v1/results/{result_id}/seeds/{seed}", { params })),
    placeholderData: keepPreviousData,
  });
}

export function useResultDiff(before: number, after: number) {
  const params = { path: { result_id: before, other_id: after } };
  return useLiveQuery(
    ["result", before, "diff", after],
    () => dataOf(api.GET("/api/v1/results/{result_id}/diff/{other_id}", { params })),
    (diff) => [diff.before, diff.after].some(isUnfinished),
  );
}

/** Other results of the same core. */
export function useSiblings({ id, core }: ResultDetail, enabled: boolean) {
  const query = { core: [core], limit: MAX_SIBLINGS, sort: "-id" };
  return useQuery({
    queryKey: ["siblings", core],
    queryFn: () => dataOf(api.GET("/api/v1/results", { params: { query } })),
    select: (page) => page.items.filter((row) => row.id !== id),
    enabled,
  });
}

export function fetchResultSource(id: number, path: string): Promise<Blob> {
  const params = { path: { result_id: id, path } };
  return dataOf(api.GET("/api/v1/results/{result_id}/sources/{path}", { params, parseAs: "blob" }));
}

export function fetchBundle(id: number): Promise<Blob> {
  const params = { path: { result_id: id } };
  return dataOf(api.GET("/api/v1/results/{result_id}/bundle", { params, parseAs: "blob" }));
}
