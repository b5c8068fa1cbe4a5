import type { Result } from "../api/types";
import { humanise } from "../format";
import classes from "./Problems.module.css";

type Props = Pick<Result, "cause" | "error"> & { warning?: string | null };

/** Why a row or job failed, and what a reader of its figures must know. */
export function Problems({ cause, error, warning }: Props) {
  return (
    <>
      {cause && (
        <p className={classes.failure}>
          <b>{humanise(cause)}.</b> {error}
        </p>
      )}
      {warning && (
        <p className={classes.warning}>
          <b>Warning.</b> {warning}
        </p>
      )}
    </>
  );
}
