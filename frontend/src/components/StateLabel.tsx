import { Box, Group, Loader } from "@mantine/core";
import type { Job, Status, Sweep } from "../api/types";

type State = Status | Job["state"] | Sweep["state"];

export const STATES: Record<State, { label: string; color: string }> = {
  queued: { label: "Queued", color: "gray.5" },
  running: { label: "Running", color: "indigo.5" },
  ok: { label: "OK", color: "teal.6" },
  done: { label: "Done", color: "teal.6" },
  finished: { label: "Finished", color: "teal.6" },
  failed: { label: "Failed", color: "red.6" },
  cancelled: { label: "Cancelled", color: "gray.6" },
};

/** The state of a sweep, row or job. `children` replaces the state's own name. */
export function StateLabel({ state, children }: { state: State; children?: string }) {
  const { label, color } = STATES[state];
  return (
    <Group component="span" display="inline-flex" align="baseline" gap={6} wrap="nowrap">
      {state === "running" ? (
        <Loader size={10} mx={-1} color={color} />
      ) : (
        <Box component="span" w={8} h={8} flex="none" bg={color} bdrs="50%" />
      )}
      {children ?? label}
    </Group>
  );
}
