import { Anchor, Button, Group } from "@mantine/core";
import { useEffect } from "react";
import { Link } from "wouter";
import { useSynthesise } from "../api/cores";
import { useSweep } from "../api/queries";
import { ErrorAlert } from "../components/ErrorAlert";
import { Note } from "../result/Note";

// Only synthesised, so that it is quick and every design fits.
const TARGET = "xc7";

interface Props {
  core: string;
  onProgress: (progress: string) => void;
}

/** Takes the place of the diagram of a revision that has not been synthesised. */
export function DrawButton({ core, onProgress }: Props) {
  const start = useSynthesise(core, TARGET);
  if (start.data) return <Drawing id={start.data.id} onProgress={onProgress} />;
  return (
    <>
      <Group justify="space-between">
        <Note>The diagram is drawn from a synthesis of this revision, and there is none yet.</Note>
        <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
          Synthesise it for {TARGET}
        </Button>
      </Group>
      <ErrorAlert title="The synthesis was not started" error={start.error} />
    </>
  );
}

function Drawing({ id, onProgress }: { id: number } & Pick<Props, "onProgress">) {
  const sweep = useSweep(id).data;
  const progress = `${id} ${sweep?.jobs.finished ?? 0}`;
  useEffect(() => onProgress(progress), [onProgress, progress]);
  return (
    <Note>
      {sweep && sweep.rows.failed + sweep.rows.cancelled > 0
        ? "Nothing could be drawn. See"
        : "Waiting for"}{" "}
      <Anchor component={Link} href={`/sweeps/${id}`} inherit underline="always">
        sweep {id}
      </Anchor>
      .
    </Note>
  );
}
