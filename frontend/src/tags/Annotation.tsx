import { Anchor, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";
import { api, dataOf } from "../api/client";
import type { components } from "../api/schema";
import { TagList } from "./TagList";

const AnnotationDialog = lazy(() => import("./AnnotationDialog"));

export type Subject = Pick<components["schemas"]["Tagged"], "kind" | "subject">;

/** The owner, tags and note of a sweep, a core or a report. */
export function Annotation(path: Subject) {
  const [editing, setEditing] = useState(false);
  const { data, refetch } = useQuery({
    queryKey: ["annotation", path],
    queryFn: () => dataOf(api.GET("/api/v1/annotations/{kind}/{subject}", { params: { path } })),
  });
  if (data === undefined) return null;
  const { owner, tags, note, editable } = data;
  return (
    <div>
      <Group gap="0.25rem 0.5rem" fz="sm">
        {owner && (
          <Text size="sm" c="dimmed">
            Owned by {owner}
          </Text>
        )}
        <TagList tags={tags} />
        {editable && (
          <Anchor component="button" size="sm" onClick={() => setEditing(true)}>
            Edit tags and note
          </Anchor>
        )}
      </Group>
      {note && (
        <Text size="sm" mt={4} style={{ whiteSpace: "pre-wrap" }}>
          {note}
        </Text>
      )}
      {editing && (
        <Suspense>
          <AnnotationDialog
            path={path}
            old={data}
            onSaved={refetch}
            onClose={() => setEditing(false)}
          />
        </Suspense>
      )}
    </div>
  );
}
