import { useCallback } from "react";
import { useSearchParams } from "wouter";
import type { View } from "./types";

const NAME_LISTS = ["core", "target", "algorithm", "strategy", "status"] as const;
const LISTS = ["where", "literature", "columns"] as const;
const TEXTS = ["sort", "group", "across", "plot", "x", "y"] as const;
const NUMBERS = ["sweep", "baseline"] as const;
const FLAGS = ["history", "log_x", "log_y"] as const;

/** A value that makes no sense is passed on: the API refuses it, and names the valid ones. */
export function viewFrom(params: URLSearchParams): View {
  const view: Record<string, unknown> = {};
  for (const [name, text] of params) {
    const among = (names: readonly string[]) => names.includes(name);
    if (text === "") continue;
    if (among(NAME_LISTS)) view[name] = params.getAll(name).flatMap((names) => names.split(","));
    else if (among(LISTS)) view[name] = params.getAll(name);
    else if (among(TEXTS)) view[name] = text;
    else if (among(NUMBERS)) view[name] = Number(text);
    else if (among(FLAGS)) view[name] = text === "true";
  }
  return view;
}

export function paramsFrom(view: View): URLSearchParams {
  return new URLSearchParams(
    Object.entries(view).flatMap(([name, value]) =>
      [value].flat().flatMap((item) => (item ? [[name, String(item)]] : [])),
    ),
  );
}

export const explorerHref = (view: View) => `/results?${paramsFrom(view).toString()}`;

export type ChangeView = (changes: View) => void;

/** The whole state of a comparison lives in the address, so a link keeps it. */
export function useView(): [View, ChangeView] {
  const [params, setParams] = useSearchParams();
  const change = useCallback(
    (changes: View) =>
      setParams((old) => {
        const kept = [...old].filter(([name]) => name !== "page" && !(name in changes));
        return [...kept, ...paramsFrom(changes)];
      }),
    [setParams],
  );
  return [viewFrom(params), change];
}
