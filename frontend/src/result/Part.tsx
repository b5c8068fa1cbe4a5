import { Skeleton } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ErrorAlert } from "../components/ErrorAlert";

interface Props<Data> {
  query: UseQueryResult<Data>;
  what: string;
  children: (data: Data) => ReactNode;
}

/** A part of a page that loads, and may fail, on its own. */
export function Part<Data>({ query: { data, error }, what, children }: Props<Data>) {
  if (error) return <ErrorAlert title={`${what} could not be loaded`} error={error} />;
  if (data === undefined) return <Skeleton role="status" aria-label="Loading" height={160} />;
  return children(data);
}
