import { Button, Group, Pagination, Text } from "@mantine/core";
import type { Paging } from "../api/types";
import { formatCount, plural } from "../format";
import { Notice } from "./Notice";
import { usePaging } from "./usePaging";

interface Props extends Paging {
  /** What a row is called, in the singular. */
  noun: string;
  total: number;
  /** Counting stopped at `total`. */
  more?: boolean;
}

/** Always says how many rows there are. */
export function Pager({ noun, total, more, limit, offset }: Props) {
  const { setPage } = usePaging();
  const all = `${more ? "more than " : ""}${plural(total, noun)}`;
  const last = more ? offset + limit : Math.min(total, offset + limit);
  return (
    <Group justify="space-between" px="sm" py={8}>
      <Text size="xs" c="dimmed">
        {total <= limit ? all : `${formatCount(offset + 1)}–${formatCount(last)} of ${all}`}
      </Text>
      <Pagination
        size="sm"
        hideWithOnePage
        total={Math.ceil(total / limit)}
        value={offset / limit + 1}
        onChange={setPage}
        getControlProps={(control) => ({ "aria-label": `Go to the ${control} page` })}
      />
    </Group>
  );
}

export function PastTheEnd({ noun, total }: Pick<Props, "noun" | "total">) {
  const { setPage } = usePaging();
  return (
    <Notice title="Nothing on this page" message={`The table ends after ${plural(total, noun)}.`}>
      <Button variant="default" onClick={() => setPage(1)}>
        Go to the first page
      </Button>
    </Notice>
  );
}
