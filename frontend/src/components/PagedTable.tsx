import type { Page } from "../api/types";
import { Pager, PastTheEnd } from "./Pager";
import { TableFrame, type FrameProps } from "./TableFrame";

type Props = Omit<FrameProps, "below"> & { noun: string; page: Page<unknown> };

/** A list that the server pages. */
export function PagedTable({ noun, page, ...frame }: Props) {
  if (page.items.length === 0) return <PastTheEnd noun={noun} total={page.total} />;
  return <TableFrame {...frame} below={<Pager noun={noun} {...page} />} />;
}
