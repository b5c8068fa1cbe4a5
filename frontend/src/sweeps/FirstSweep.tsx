import { Anchor, Button } from "@mantine/core";
import { Link } from "wouter";
import { useStartSweep } from "../api/mutations";
import type { SweepRequest } from "../api/types";
import { ErrorAlert } from "../components/ErrorAlert";
import { Notice } from "../components/Notice";

const FIRST_SWEEP: SweepRequest = {
  name: "First sweep: Keccak-f[400]",
  cores: [{ core: "keccak-f", params: { arch: ["x1", "x2", "ppl2"] } }],
  targets: ["ecp5-25k-6", "xc6s"],
  seeds: 1,
};

export function FirstSweep() {
  const start = useStartSweep();
  return (
    <Notice
      title="Which architecture should you build?"
      message="Compare Keccak-f[400] as an iterative, an unrolled and a pipelined core. Each is
        simulated against known answers, routed on an ECP5 and synthesised for Spartan-6. It takes
        about a minute."
    >
      <Button loading={start.isPending} onClick={() => start.mutate(FIRST_SWEEP)}>
        Run a first sweep
      </Button>
      <Anchor component={Link} href="/sweeps/new" size="sm">
        Or choose your own
      </Anchor>
      <ErrorAlert title="The sweep was not started" error={start.error} />
    </Notice>
  );
}
