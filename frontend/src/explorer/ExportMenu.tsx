import { Button, Menu, Modal } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { saveFile } from "../components/saveFile";
import type { ExportFormat } from "../results/types";

const FORMATS: { format: ExportFormat; label: string; extension?: string; plot?: true }[] = [
  { format: "latex", label: "LaTeX", extension: "tex" },
  { format: "md", label: "Markdown" },
  { format: "csv", label: "CSV" },
  { format: "json", label: "JSON" },
  { format: "xlsx", label: "Excel" },
  { format: "svg", label: "Plot as SVG", plot: true },
  { format: "png", label: "Plot as PNG", plot: true },
];

interface Props {
  name: string;
  hasPlot?: boolean;
  fetchFile: (format: ExportFormat) => Promise<Blob>;
  label?: string;
  size?: "xs";
}

export function ExportMenu({ name, hasPlot, fetchFile, label = "Export", size }: Props) {
  const download = useMutation({
    mutationFn: async ({ format, extension = format }: (typeof FORMATS)[number]) =>
      saveFile(await fetchFile(format), `${name}.${extension}`),
  });
  return (
    <>
      <Menu position="bottom-end" withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="default" size={size} loading={download.isPending}>
            {label}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {FORMATS.filter(({ plot }) => hasPlot || !plot).map((choice) => (
            <Menu.Item key={choice.format} onClick={() => download.mutate(choice)}>
              {choice.label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <Modal opened={download.isError} onClose={download.reset} title="Nothing was exported">
        {download.error?.message}
      </Modal>
    </>
  );
}
