import { Badge } from "@mantine/core";
import { Link } from "wouter";

export function TagList({ tags }: { tags: string[] }) {
  return tags.map((tag) => (
    <Badge
      key={tag}
      component={Link}
      href={`/tags?${new URLSearchParams({ tag }).toString()}`}
      variant="default"
      tt="none"
      fw={500}
      style={{ cursor: "pointer" }}
    >
      {tag}
    </Badge>
  ));
}
