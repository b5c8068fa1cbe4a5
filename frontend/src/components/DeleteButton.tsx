import { Button, Group, Modal, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { ErrorAlert } from "./ErrorAlert";

interface Props {
  what: string;
  onDelete: () => Promise<void>;
  size?: "compact-xs";
}

export function DeleteButton({ what, onDelete, size }: Props) {
  const [asking, setAsking] = useState(false);
  const remove = useMutation({ mutationFn: onDelete });
  return (
    <>
      <Button variant="default" size={size} onClick={() => setAsking(true)}>
        Delete
      </Button>
      <Modal opened={asking} onClose={() => setAsking(false)} title={`Delete ${what}?`}>
        <Stack>
          <ErrorAlert title="It was not deleted" error={remove.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" data-autofocus onClick={() => setAsking(false)}>
              Keep it
            </Button>
            <Button color="red.9" loading={remove.isPending} onClick={() => remove.mutate()}>
              Delete for good
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
