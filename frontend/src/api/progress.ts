import type { Result, Sweep } from "./types";

export function isUnfinished({ status }: Result): boolean {
  return status === "queued" || status === "running";
}

/** Also true of a cancelled sweep, while another one waits for the same rows. */
export function hasUnfinishedRows({ rows }: Sweep): boolean {
  return rows.queued + rows.running > 0;
}

export function isSearch({ kind }: { kind?: Sweep["kind"] }): boolean {
  return kind === "optimise" || kind === "explore";
}
