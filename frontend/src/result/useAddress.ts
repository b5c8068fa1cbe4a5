import { useLocation, useSearchParams } from "wouter";

/** The query of the address, and links to this page with some of it changed or (null) removed. */
export function useAddress() {
  const [path, navigate] = useLocation();
  const [params] = useSearchParams();

  function hrefWith(changes: Record<string, string | number | null>): string {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) next.delete(name);
      else next.set(name, String(value));
    }
    return next.size > 0 ? `${path}?${next.toString()}` : path;
  }

  const change: (...changes: Parameters<typeof hrefWith>) => void = (changes) =>
    navigate(hrefWith(changes), { replace: true });
  return { params, hrefWith, change };
}
