import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, dataOf } from "./client";
import type { SweepRequest } from "./types";

/** Submits a sweep and goes to its page. */
export function useStartSweep() {
  const [, navigate] = useLocation();
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (body: SweepRequest) => dataOf(api.POST("/api/v1/sweeps", { body })),
    onSuccess: (sweep) => {
      queryClient.removeQueries({ queryKey: ["sweeps"] });
      navigate(`/sweeps/${sweep.id}`);
    },
  });
}

export function useCancelSweep(id: number) {
  const queryClient = useQueryClient();
  const params = { path: { sweep_id: id } };
  return useMutation({
    mutationFn: () => dataOf(api.POST("/api/v1/sweeps/{sweep_id}/cancel", { params })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["sweep", id] }),
  });
}

export function useRetrySweep(id: number) {
  const queryClient = useQueryClient();
  const params = { path: { sweep_id: id } };
  return useMutation({
    mutationFn: () => dataOf(api.POST("/api/v1/sweeps/{sweep_id}/retry", { params })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["sweep", id] }),
  });
}
