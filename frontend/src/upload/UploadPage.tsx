import { Box, Button, Flex, Group, Loader, Stack, Text, TextInput } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { ErrorAlert } from "../components/ErrorAlert";
import { Section } from "../components/Section";
import { PageHeader } from "../layout/PageHeader";
import { DropArea } from "./DropArea";
import { Found } from "./Found";
import type { Picked } from "./picked";
import { AmbiguousTop, useUpload, type Hints } from "./useUpload";

const FIELDS: [field: keyof Hints, label: string, description: string][] = [
  ["name", "Name", "By default the top module's. The same name makes a new revision."],
  ["top", "Top module", "Found by itself, unless there are several."],
  ["define", "Defines", "Macros, such as FAST, DEPTH=4."],
  ["param", "Parameters", "Only for those without a usable default, such as WIDTH=8."],
];
const NO_HDL = new Error("None of these files is HDL, or an archive.");

export default function UploadPage() {
  const [files, setFiles] = useState<Picked[] | null>(null);
  const [hints, setHints] = useState<Hints>({ name: "", top: "", define: "", param: "" });
  const inspection = useUpload({ dryRun: true });
  const saving = useUpload({ dryRun: false });
  const queryClient = useQueryClient();
  const [, navigate] = useLocation();

  function inspect(nextFiles: Picked[], nextHints: Hints) {
    setFiles(nextFiles);
    setHints(nextHints);
    saving.reset();
    if (nextFiles.length > 0) inspection.mutate({ files: nextFiles, hints: nextHints });
    else inspection.reset();
  }

  function save(chosen: Picked[]) {
    saving.mutate(
      { files: chosen, hints },
      {
        onSuccess: ({ core }) => {
          for (const key of ["catalog", "core"]) queryClient.removeQueries({ queryKey: [key] });
          navigate(`/sweeps/new?core=${core.name}`);
        },
      },
    );
  }

  const isCurrent = inspection.isSuccess && inspection.variables.hints === hints;
  const { error } = inspection;
  return (
    <>
      <PageHeader
        title="Upload a core"
        description="Its top module, clocks and parameters are found for you. No manifest is needed."
      />
      <Flex direction={{ base: "column", md: "row" }} align={{ md: "flex-start" }} gap="md">
        <Stack flex={1} miw={0}>
          <Section title="Files">
            <DropArea files={files} onPick={(picked) => inspect(picked, hints)} />
          </Section>
          {files && (
            <Section title="Design">
              {inspection.isPending && (
                <Group role="status" gap="xs">
                  <Loader size="xs" /> Reading the design…
                </Group>
              )}
              {error instanceof AmbiguousTop ? (
                <Stack role="group" aria-label="Top module" gap="xs">
                  <Text size="sm">{error.message} Which is it?</Text>
                  <Group gap={6}>
                    {error.choices.map((top) => (
                      <Button
                        key={top}
                        size="xs"
                        variant="default"
                        onClick={() => inspect(files, { ...hints, top })}
                      >
                        {top}
                      </Button>
                    ))}
                  </Group>
                </Stack>
              ) : (
                <ErrorAlert
                  title="The design cannot be read"
                  error={files.length > 0 ? error : NO_HDL}
                />
              )}
              {inspection.data && <Found {...inspection.data} />}
            </Section>
          )}
        </Stack>

        <Box
          component="form"
          w={{ md: 340 }}
          onSubmit={(event) => {
            event.preventDefault();
            if (files && isCurrent) save(files);
            else if (files) inspect(files, hints);
          }}
        >
          <Section title="Options">
            {FIELDS.map(([field, label, description]) => (
              <TextInput
                key={field}
                label={label}
                description={description}
                placeholder="Optional"
                value={hints[field]}
                onChange={(event) => setHints({ ...hints, [field]: event.currentTarget.value })}
              />
            ))}
            <ErrorAlert title="The core was not saved" error={saving.error} />
            <Button
              type="submit"
              disabled={!files?.length || inspection.isPending}
              loading={saving.isPending}
            >
              {isCurrent || !files || inspection.isPending
                ? "Save and set up a sweep"
                : "Read again"}
            </Button>
          </Section>
        </Box>
      </Flex>
    </>
  );
}
