import { Text } from "@mantine/core";
import type { Result } from "../api/types";
import type { Field } from "./fields";

export function FieldValue({ field, row }: { field: Field; row: Result }) {
  const note = field.note?.(row);
  return (
    <>
      <Text span inherit c={row[field.id] === null ? "dimmed" : undefined}>
        {field.text(row)}
      </Text>
      {note && (
        <Text fz={11} lh={1.2} c="dimmed">
          {note}
        </Text>
      )}
    </>
  );
}
