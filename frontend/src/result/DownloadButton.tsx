import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ErrorAlert } from "../components/ErrorAlert";

interface Props {
  name: string;
  /** In place of the file's name. */
  label?: string;
  fetch: () => Promise<Blob>;
}

/** A plain link cannot carry the token, so the file is fetched first and saved from memory. */
export function DownloadButton({ name, label, fetch }: Props) {
  const download = useMutation({
    mutationFn: async () => {
      const href = URL.createObjectURL(await fetch());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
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
