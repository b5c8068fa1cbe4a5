import { Button, FileButton, Group, Stack, Text } from "@mantine/core";
import { useState, type ComponentProps } from "react";
import { plural } from "../format";
import classes from "./DropArea.module.css";
import { fromDrop, fromInput, type Picked } from "./picked";

const FOLDER = { webkitdirectory: "" } as ComponentProps<"input">;

interface Props {
  files: Picked[] | null;
  onPick: (files: Picked[]) => void;
}

export function DropArea({ files, onPick }: Props) {
  const [over, setOver] = useState(false);
  const chooser = (label: string, extra: ComponentProps<"input"> = {}) => (
    <FileButton
      multiple
      onChange={(chosen) => chosen.length > 0 && onPick(fromInput(chosen))}
      // Cleared, so that choosing the same files after an edit counts as a change.
      inputProps={{ ...extra, onClick: (event) => (event.currentTarget.value = "") }}
    >
      {(props) => (
        <Button variant="default" {...props}>
          {label}
        </Button>
      )}
    </FileButton>
  );
  return (
    <Stack
      role="group"
      aria-label="Drop area"
      className={classes.area}
      data-over={over || undefined}
      gap="sm"
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        void fromDrop(event.dataTransfer).then(onPick);
      }}
    >
      <Text fw={600}>Drop files, a folder or a zip here</Text>
      <Text size="sm" c="dimmed">
        {files === null
          ? "Verilog, SystemVerilog or VHDL, with its include and memory files. Up to 16 MiB."
          : files.length === 1
            ? files[0]?.path
            : plural(files.length, "file")}
      </Text>
      <Group justify="center" gap="xs">
        {chooser("Choose files")}
        {chooser("Choose a folder", FOLDER)}
      </Group>
    </Stack>
  );
}
