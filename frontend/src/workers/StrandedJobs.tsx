import { Alert } from "@mantine/core";
import type { components } from "../api/schema";
import { plural } from "../format";

export function StrandedJobs({ jobs, reason }: components["schemas"]["Stranded"]) {
  return (
    <Alert color="red" title={`${plural(jobs, "job")} cannot start`}>
      {reason}
    </Alert>
  );
}
