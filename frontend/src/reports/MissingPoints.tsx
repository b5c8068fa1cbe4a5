import { Anchor, Button, Group, NativeSelect, Paper, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { api, dataOf } from "../api/client";
import { ErrorAlert } from "../components/ErrorAlert";
import { plural } from "../format";
import type { Report } from "../results/types";

const SEEDS = [1, 3, 5].map((count) => ({ value: String(count), label: plural(count, "seed") }));

export function MissingPoints({ report: { name, to_run, running } }: { report: Report }) {
  const queryClient = useQueryClient();
  const [seeds, setSeeds] = useState(3);
  const run = useMutation({
    mutationFn: () =>
      dataOf(
        api.POST("/api/v1/reports/{name}/run", { params: { path: { name } }, body: { seeds } }),
      ),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["reports", name] }),
  });
  if (to_run + running === 0) return null;
  return (
    <Paper p="sm">
      <Group justify="space-between" gap="xs">
        <Text size="sm" role="status">
          {to_run > 0 && `Not run yet, or out of date: ${plural(to_run, "point")}. `}
          {running > 0 && (
            <>
              Being measured: {plural(running, "point")}.{" "}
              <Anchor component={Link} href="/" underline="always" inherit>
                Follow the sweeps
              </Anchor>
            </>
          )}
        </Text>
        {to_run > 0 && (
          <Group gap="xs">
            <NativeSelect
              aria-label="Seeds"
              data={SEEDS}
              value={String(seeds)}
              onChange={(event) => setSeeds(Number(event.currentTarget.value))}
            />
            <Button loading={run.isPending} onClick={() => run.mutate()}>
              Run what is missing
            </Button>
          </Group>
        )}
      </Group>
      <ErrorAlert title="Not everything was queued" error={run.error} />
    </Paper>
  );
}
