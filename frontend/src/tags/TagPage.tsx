import { Anchor, Group } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link, useSearchParams } from "wouter";
import { api, dataOf } from "../api/client";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { PagedTable } from "../components/PagedTable";
import { Headings } from "../components/TableFrame";
import { usePaging } from "../components/usePaging";
import { humanise } from "../format";
import { PageHeader } from "../layout/PageHeader";
import { TagList } from "./TagList";

export default function TagPage() {
  const [params] = useSearchParams();
  const query = { ...usePaging().paging, tag: params.get("tag") ?? undefined };
  const tagged = useQuery({
    queryKey: ["tagged", query],
    queryFn: () => dataOf(api.GET("/api/v1/annotations", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <PageHeader title={query.tag ? `Tagged ${query.tag}` : "Tags and notes"} />
      <Loaded query={tagged}>
        {(page) =>
          page.total === 0 ? (
            <Notice title="Nothing is tagged" message="Tag a sweep, core or report on its page." />
          ) : (
            <PagedTable label="Tagged" noun="item" page={page} stale={tagged.isPlaceholderData}>
              <Headings names={["Kind", "Name", "Tags", "Note"]} />
              <tbody>
                {page.items.map(({ kind, subject, title, tags, note }) => (
                  <tr key={`${kind} ${subject}`}>
                    <td>{humanise(kind)}</td>
                    <td>
                      <Anchor component={Link} href={`/${kind}s/${subject}`} inherit>
                        {title}
                      </Anchor>
                    </td>
                    <td>
                      <Group gap={4} w="max-content" maw={360}>
                        <TagList tags={tags} />
                      </Group>
                    </td>
                    <td style={{ whiteSpace: "pre-wrap" }}>{note}</td>
                  </tr>
                ))}
              </tbody>
            </PagedTable>
          )
        }
      </Loaded>
    </>
  );
}
