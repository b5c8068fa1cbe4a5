import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, dataOf } from "./client";

/** `version` asks again whenever it changes. */
export function useCoreOverview(name: string, version: string) {
  return useQuery({
    queryKey: ["core", name, "overview", version],
    queryFn: () => dataOf(api.GET("/api/v1/cores/{name}/overview", { params: { path: { name } } })),
    placeholderData: keepPreviousData,
  });
}

export function useCoreHistory(name: string, version = "") {
  return useQuery({
    queryKey: ["core", name, "history", version],
    queryFn: () => dataOf(api.GET("/api/v1/cores/{name}/history", { params: { path: { name } } })),
    placeholderData: keepPreviousData,
  });
}

export function useRevisionDiff(name: string, before: string, after: string) {
  const params = { path: { name, before, after } };
  return useQuery({
    queryKey: ["core", name, "diff", before, after],
    queryFn: () => dataOf(api.GET("/api/v1/cores/{name}/diff/{before}/{after}", { params })),
  });
}

/** Starts a sweep of the core's default variant, and stays on the page. */
export function useSynthesise(core: string, target: string) {
  const body = { cores: [{ core }], targets: [target], seeds: 1 };
  return useMutation({ mutationFn: () => dataOf(api.POST("/api/v1/sweeps", { body })) });
}

export function fetchCoreSource(name: string, path: string): Promise<Blob> {
  const params = { path: { name, path } };
  return dataOf(api.GET("/api/v1/cores/{name}/sources/{path}", { params, parseAs: "blob" }));
}
