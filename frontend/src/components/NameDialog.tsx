import { Button, Group, Modal, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { ApiError } from "../api/client";
import { ErrorAlert } from "./ErrorAlert";
import { Form } from "./Form";

interface Props {
  opener: string;
  action: string;
  onSubmit: (title: string, replace: boolean) => Promise<void>;
  children?: ReactNode;
}

/** Asks for a title. If its name is taken, it offers to replace what has it. */
export function NameDialog({ opener, action, onSubmit, children }: Props) {
  const [opened, setOpened] = useState(false);
  const [title, setTitle] = useState("");
  const submit = useMutation({
    mutationFn: (replace: boolean) => onSubmit(title, replace),
    onSuccess: () => setOpened(false),
  });
  const taken = submit.error instanceof ApiError && submit.error.status === 409;
  return (
    <>
      <Button variant="default" onClick={() => setOpened(true)}>
        {opener}
      </Button>
      <Modal opened={opened} onClose={() => setOpened(false)} title={opener}>
        <Form onSubmit={() => submit.mutate(false)}>
          <Stack>
            <TextInput
              label="Title"
              required
              maxLength={200}
              data-autofocus
              value={title}
              onChange={(event) => {
                setTitle(event.currentTarget.value);
                submit.reset();
              }}
            />
            {children}
            <ErrorAlert title="Nothing was saved" error={submit.error} />
            <Group justify="end" gap="xs">
              {taken && (
                <Button variant="default" onClick={() => submit.mutate(true)}>
                  Replace it
                </Button>
              )}
              <Button type="submit" loading={submit.isPending}>
                {action}
              </Button>
            </Group>
          </Stack>
        </Form>
      </Modal>
    </>
  );
}
