import { Code, Text } from "@mantine/core";
import { useLayoutEffect, useRef } from "react";
import { useArtifactText, useLiveLog } from "../api/queries";
import type { Job } from "../api/types";
import { plural } from "../format";
import { Part } from "./Part";

export const LOG_NAME = "log.txt";
const MAX_LINES = 5000;
const AT_END_PX = 24;

export function Log({ job }: { job: Job }) {
  return (
    <Part query={useArtifactText(job, LOG_NAME)} what="The log">
      {(text) => {
        const lines = text.trimEnd().split("\n");
        return (
          <>
            {lines.length > MAX_LINES && (
              <Text size="xs" c="dimmed">
                The last {plural(MAX_LINES, "line")} of {plural(lines.length, "line")}. Download{" "}
                {LOG_NAME} for all of it.
              </Text>
            )}
            <Lines mah={400} text={lines.slice(-MAX_LINES).join("\n") || "The log is empty."} />
          </>
        );
      }}
    </Part>
  );
}

export function LiveLog({ jobKey }: { jobKey: string }) {
  return (
    <Part query={useLiveLog(jobKey)} what="The log">
      {(text) => <Lines h={240} text={text.trimEnd() || "Nothing has been printed yet."} />}
    </Part>
  );
}

/** Stays at the end, where a tool says how it ended, until the reader scrolls up. */
function Lines({ text, ...height }: { text: string; h?: number; mah?: number }) {
  const element = useRef<HTMLElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) element.current?.scrollTo({ top: element.current.scrollHeight });
  }, [text]);
  return (
    <Code
      block
      ref={element}
      role="log"
      aria-label="Log"
      aria-live="off"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < AT_END_PX;
      }}
      {...height}
    >
      {text}
    </Code>
  );
}
