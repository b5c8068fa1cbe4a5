import { Alert } from "@mantine/core";

export function ErrorAlert({ title, error }: { title: string; error: Error | null }) {
  return (
    error && (
      <Alert color="red" title={title} ta="left">
        {error.message}
      </Alert>
    )
  );
}
