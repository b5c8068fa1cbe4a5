import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ErrorAlert } from "../components/ErrorAlert";
import { saveFile } from "../components/saveFile";

interface Props {
  name: string;
  /** In place of the file's name. */
  label?: string;
  fetch: () => Promise<Blob>;
}

export function DownloadButton({ name, label, fetch }: Props) {
  const download = useMutation({
    mutationFn: async () => saveFile(await fetch(), name),
  });
  return (
    <>
      <Button
        variant="default"
        size={label ? "sm" : "xs"}
        aria-label={`Download ${label ?? name}`}
        leftSection="↓"
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {label ?? name}
      </Button>
      <ErrorAlert title={`${name} was not downloaded`} error={download.error} />
    </>
  );
}
