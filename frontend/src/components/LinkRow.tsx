import type { ComponentProps, MouseEvent } from "react";
import { useLocation } from "wouter";

/** A table row that opens `href` on a click. It must hold a real link too, for the keyboard. */
export function LinkRow({ href, ...row }: { href: string } & ComponentProps<"tr">) {
  const [, navigate] = useLocation();

  function open({ target }: MouseEvent) {
    const onLink = target instanceof Element && target.closest("a, button");
    const selectingText = getSelection()?.isCollapsed === false;
    if (!onLink && !selectingText) navigate(href);
  }

  return <tr data-link onClick={open} {...row} />;
}
