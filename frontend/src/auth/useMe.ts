import { useQuery } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";

export function useMe() {
  return useQuery({ queryKey: ["me"], queryFn: () => dataOf(api.GET("/api/v1/me")) });
}
