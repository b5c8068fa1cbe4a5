import { Button, Paper, Skeleton, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ApiError } from "../api/client";
import { ErrorAlert } from "./ErrorAlert";
import { NotFound } from "./NotFound";
import { Notice } from "./Notice";

interface Props<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or else that it is loading or why it failed. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  const { data, error } = query;
  if (data !== undefined) {
    return (
      <>
        <ErrorAlert title="This page may be out of date" error={error} />
        {children(data)}
      </>
    );
  }
  if (error === null) return <Loading />;
  if (error instanceof ApiError && error.status === 404)
    return <NotFound message={error.message} />;
  return (
    <Notice role="alert" title="This could not be loaded" message={error.message}>
      <Button variant="default" onClick={() => void query.refetch()}>
        Try again
      </Button>
    </Notice>
  );
}

export function Loading() {
  return (
    <Paper role="status" aria-label="Loading" p="md">
      <Stack>
        {["30%", "100%", "100%", "70%"].map((width, line) => (
          <Skeleton key={line} width={width} height={18} />
        ))}
      </Stack>
    </Paper>
  );
}
