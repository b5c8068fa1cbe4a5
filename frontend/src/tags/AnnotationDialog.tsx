import { Button, Modal, Stack, TagsInput, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, dataOf } from "../api/client";
import { ErrorAlert } from "../components/ErrorAlert";
import { Form } from "../components/Form";
import type { Subject } from "./Annotation";

interface Props {
  path: Subject;
  old: { tags: string[]; note: string };
  onSaved: () => Promise<unknown>;
  onClose: () => void;
}

export default function AnnotationDialog({ path, old, onSaved, onClose }: Props) {
  const [tags, setTags] = useState(old.tags);
  const save = useMutation({
    mutationFn: async (note: string) => {
      const request = { params: { path }, body: { tags, note } };
      await dataOf(api.PUT("/api/v1/annotations/{kind}/{subject}", request));
      await onSaved();
    },
    onSuccess: onClose,
  });
  return (
    <Modal opened onClose={onClose} title="Tags and note">
      <Form onSubmit={(field) => save.mutate(field("note"))}>
        <Stack>
          <TagsInput label="Tags" value={tags} onChange={setTags} data-autofocus />
          <Textarea label="Note" name="note" rows={5} defaultValue={old.note} />
          <ErrorAlert title="Nothing was saved" error={save.error} />
          <Button type="submit" loading={save.isPending}>
            Save
          </Button>
        </Stack>
      </Form>
    </Modal>
  );
}
