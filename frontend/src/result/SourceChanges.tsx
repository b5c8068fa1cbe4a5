import { Text } from "@mantine/core";
import type { SourceDiff } from "../api/types";
import { plural } from "../format";
import { Note } from "./Note";
import classes from "./SourceChanges.module.css";

const ONLY_IN = { added: "only in the second", removed: "only in the first", changed: "changed" };

export function SourceChanges({ files, unchanged }: SourceDiff) {
  return (
    <>
      <Note>
        {files.length > 0
          ? `${plural(files.length, "file differs", "files differ")}, and ${plural(unchanged, "is", "are")} the same.`
          : "No source file differs."}
      </Note>
      {files.map(({ path, change, hunks }) => (
        <details key={path} open={change === "changed"} className={classes.file}>
          <summary>
            <b>{path}</b>{" "}
            <Text span inherit c="dimmed">
              {ONLY_IN[change]}
            </Text>
          </summary>
          {hunks?.length ? (
            <div className={classes.scroller} tabIndex={0}>
              <table aria-label={`Changes to ${path}`}>
                {hunks.map((lines, hunk) => (
                  <tbody key={hunk}>
                    {lines.map(({ before, after, text }, index) => {
                      const sign = before === null ? "+" : after === null ? "−" : "";
                      return (
                        <tr key={index} data-sign={sign}>
                          <td>{before}</td>
                          <td>{after}</td>
                          <td>{sign}</td>
                          <td>{text}</td>
                        </tr>
                      );
                    })}
                  </tbody>
                ))}
              </table>
            </div>
          ) : (
            <Text size="sm" c="dimmed" p="xs">
              {hunks
                ? "No line differs in more than its ending."
                : "The differences are too long to show, or a file is known only by its hash."}
            </Text>
          )}
        </details>
      ))}
    </>
  );
}
