import type { Job, Result } from "../api/types";
import { StateLabel } from "../components/StateLabel";

const ACTIVITY: Record<Job["stage"], string> = {
  simulate: "Simulating",
  synthesise: "Synthesising",
  route: "Routing",
};

export function ResultStatus({ row: { status, stage } }: { row: Result }) {
  const doing = stage && (status === "running" ? ACTIVITY[stage] : `Queued to ${stage}`);
  return <StateLabel state={status}>{doing ?? undefined}</StateLabel>;
}
