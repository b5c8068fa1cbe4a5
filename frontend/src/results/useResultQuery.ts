import { useSearchParams } from "wouter";
import type { Status } from "../api/types";
import { usePaging } from "../components/usePaging";

/** The order, page and filters of a results table. They live in the URL, so a link keeps them. */
export function useResultQuery() {
  const [params, setParams] = useSearchParams();
  const { paging } = usePaging();
  const list = (name: string) => params.get(name)?.split(",").filter(Boolean) ?? [];

  return {
    sortAndPage: { ...paging, sort: params.get("sort") ?? undefined },
    // The API refuses a status that it does not know, and names the valid ones.
    filters: { core: list("core"), target: list("target"), status: list("status") as Status[] },
    setQuery: (name: "sort" | "core" | "target" | "status", values: string[]) => {
      const next = new URLSearchParams(params);
      next.delete("page");
      if (values.length > 0) next.set(name, values.join(","));
      else next.delete(name);
      setParams(next, { replace: true });
    },
  };
}
