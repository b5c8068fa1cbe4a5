import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { fetchArtifact } from "../api/queries";
import type { Job } from "../api/types";
import { ErrorAlert } from "../components/ErrorAlert";

/** A plain link cannot carry the token, so the file is fetched first and saved from memory. */
export function DownloadButton({ job, name }: { job: Job; name: string }) {
  const download = useMutation({
    mutationFn: async () => {
      const href = URL.createObjectURL(await fetchArtifact(job, name));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <>
      <Button
        variant="default"
        size="xs"
        aria-label={`Download ${name}`}
        leftSection="↓"
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {name}
      </Button>
      <ErrorAlert title={`${name} was not downloaded`} error={download.error} />
    </>
  );
}
