import { useMutation } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";
import type { components } from "../api/schema";
import type { Picked } from "./picked";

export type Findings = components["schemas"]["UploadView"];

export interface Hints {
  name: string;
  top: string;
  /** Separated by commas, as the next are. */
  define: string;
  param: string;
}

export class AmbiguousTop extends Error {
  readonly choices: string[];

  constructor(choices: string[]) {
    super("Several modules could be the top.");
    this.choices = choices;
  }
}

async function upload(files: Picked[], hints: Hints, dryRun: boolean): Promise<Findings> {
  const form = new FormData();
  for (const { path, file } of files) form.append("files", file, path);
  for (const [field, text] of Object.entries(hints) as [string, string][]) {
    for (const value of text.split(",")) if (value.trim()) form.append(field, value.trim());
  }
  form.append("dry_run", String(dryRun));
  const answer = api.POST("/api/v1/cores", { body: { files: [] }, bodySerializer: () => form });
  const refusal = (await answer).error?.error;
  if (refusal?.code === "ambiguous_top") throw new AmbiguousTop(refusal.choices ?? []);
  return dataOf(answer);
}

export function useUpload({ dryRun }: { dryRun: boolean }) {
  return useMutation({
    mutationFn: ({ files, hints }: { files: Picked[]; hints: Hints }) =>
      upload(files, hints, dryRun),
  });
}
