import { useSearchParams } from "wouter";
import type { Paging } from "../api/types";

const PAGE_SIZE = 100;

/** The page that the URL names, counted from 1. */
export function usePaging(): { paging: Paging; setPage: (page: number) => void } {
  const [params, setParams] = useSearchParams();
  const named = Number(params.get("page"));
  const page = Number.isSafeInteger(named) && named > 0 ? named : 1;
  return {
    paging: { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE },
    setPage(next) {
      const changed = new URLSearchParams(params);
      changed.set("page", String(next));
      setParams(changed);
      scrollTo(0, 0);
    },
  };
}
