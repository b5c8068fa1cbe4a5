import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useQuery,
  type QueryKey,
} from "@tanstack/react-query";
import { api, dataOf } from "./client";
import { hasUnfinishedRows, isUnfinished } from "./progress";
import type { Catalog, Job, Page, Paging, Sweep, SweepRequest } from "./types";

const POLL_MS = 1000;

export function createQueryClient(): QueryClient {
  // The service is often on this very machine, where the browser's being offline means nothing.
  const networkMode = "always";
  return new QueryClient({
    defaultOptions: { queries: { networkMode, retry: false }, mutations: { networkMode } },
  });
}

/** Asks again for as long as the last answer can still change. */
export function useLiveQuery<Data>(
  queryKey: QueryKey,
  queryFn: () => Promise<Data>,
  isLive: (data: Data) => boolean,
) {
  return useQuery({
    queryKey,
    queryFn,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data !== undefined && isLive(state.data) && POLL_MS,
  });
}

export function useSweeps(query: Paging) {
  return useLiveQuery(
    ["sweeps", query],
    () => dataOf(api.GET("/api/v1/sweeps", { params: { query } })),
    (page) => page.items.some(hasUnfinishedRows),
  );
}

export function useSweep(id: number) {
  return useLiveQuery(
    ["sweep", id],
    () => dataOf(api.GET("/api/v1/sweeps/{sweep_id}", { params: { path: { sweep_id: id } } })),
    (sweep) => sweep.state === "running" || hasUnfinishedRows(sweep),
  );
}

/** Follows the sweep's state, so that the last answer is that of the ended sweep. */
export function useActivity({ id, state, jobs }: Sweep) {
  return useQuery({
    queryKey: ["sweep", id, "activity", state, jobs.running > 0],
    placeholderData: keepPreviousData,
    queryFn: () =>
      dataOf(api.GET("/api/v1/sweeps/{sweep_id}/activity", { params: { path: { sweep_id: id } } })),
    refetchInterval: state === "running" && 2 * POLL_MS,
    gcTime: 0,
  });
}

export function usePreview(body: SweepRequest | null) {
  return useQuery({
    queryKey: ["preview", body],
    queryFn: body
      ? ({ signal }) => dataOf(api.POST("/api/v1/sweeps/preview", { body, signal }))
      : skipToken,
    gcTime: 0,
  });
}

export function useLiveLog(key: string) {
  const params = { path: { key } };
  return useQuery({
    queryKey: ["log", key],
    queryFn: async () =>
      (await dataOf(api.GET("/api/v1/jobs/{key}/log", { params, parseAs: "blob" }))).text(),
    refetchInterval: POLL_MS,
    gcTime: 0,
  });
}

export function useResult(id: number) {
  return useLiveQuery(
    ["result", id],
    () => dataOf(api.GET("/api/v1/results/{result_id}", { params: { path: { result_id: id } } })),
    isUnfinished,
  );
}

export function fetchArtifact(job: Job, name: string): Promise<Blob> {
  const params = { path: { key: job.key, name } };
  return dataOf(api.GET("/api/v1/jobs/{key}/artifacts/{name}", { params, parseAs: "blob" }));
}

export function useArtifactText(job: Job, name: string) {
  return useQuery({
    // A job that is run again keeps its key and replaces its files.
    queryKey: ["artifact", job.key, job.finished_at, name],
    queryFn: async () => (await fetchArtifact(job, name)).text(),
    staleTime: Infinity,
  });
}

async function everyItem<Item>(
  fetchPage: (options: { params: { query: { offset: number } } }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (;;) {
    const page = await fetchPage({ params: { query: { offset: items.length } } });
    items.push(...page.items);
    if (items.length >= page.total) return items;
  }
}

const fetchCores = () => everyItem((options) => dataOf(api.GET("/api/v1/cores", options)));

export function useCores() {
  return useQuery({ queryKey: ["catalog", "cores"], queryFn: fetchCores });
}

export function useCatalog() {
  return useQuery({
    queryKey: ["catalog"],
    queryFn: async (): Promise<Catalog> => {
      const [cores, targets, strategies] = await Promise.all([
        fetchCores(),
        everyItem((options) => dataOf(api.GET("/api/v1/targets", options))),
        everyItem((options) => dataOf(api.GET("/api/v1/strategies", options))),
      ]);
      return { cores, targets, strategies };
    },
  });
}
