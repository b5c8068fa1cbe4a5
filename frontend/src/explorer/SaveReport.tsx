import { useQueryClient } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, dataOf } from "../api/client";
import { NameDialog } from "../components/NameDialog";
import type { View } from "../results/types";

export function SaveReport({ view }: { view: View }) {
  const [, navigate] = useLocation();
  const queryClient = useQueryClient();

  async function save(title: string, replace: boolean) {
    const { name } = await dataOf(api.POST("/api/v1/reports", { body: { title, view, replace } }));
    queryClient.removeQueries({ queryKey: ["reports"] });
    navigate(`/reports/${encodeURIComponent(name)}`);
  }

  return <NameDialog opener="Save as a report" action="Save" onSubmit={save} />;
}
