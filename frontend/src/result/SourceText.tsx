import hljs from "highlight.js/lib/core";
import python from "highlight.js/lib/languages/python";
import verilog from "highlight.js/lib/languages/verilog";
import vhdl from "highlight.js/lib/languages/vhdl";
import { useMemo } from "react";
import type { SourceLine } from "../api/types";
import classes from "./SourceText.module.css";

const MAX_COLOURED_CHARACTERS = 300_000;

// Each is known by its usual file endings too.
hljs.registerLanguage("verilog", verilog);
hljs.registerLanguage("vhdl", vhdl);
hljs.registerLanguage("python", python);
hljs.registerAliases("vh", { languageName: "verilog" });
hljs.registerAliases("vhd", { languageName: "vhdl" });

function scrollTo(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "center", inline: "start" });
}

export default function SourceText({ path, text, line }: SourceLine & { text: string }) {
  const { html, numbers } = useMemo(() => {
    const language = path.slice(path.lastIndexOf(".") + 1);
    const coloured = hljs.getLanguage(language) && text.length <= MAX_COLOURED_CHARACTERS;
    return {
      // highlight.js escapes the text.
      html: coloured ? hljs.highlight(text, { language }).value : null,
      numbers: text
        .trimEnd()
        .split("\n")
        .map((_, index) => index + 1),
    };
  }, [path, text]);
  return (
    <div className={classes.scroller} tabIndex={0}>
      <div className={classes.source}>
        {numbers.includes(line) && (
          <div
            key={line}
            ref={scrollTo}
            role="img"
            aria-label={`Line ${line}`}
            className={classes.mark}
            style={{ top: `${line - 1}lh` }}
          />
        )}
        <pre className={classes.numbers} aria-hidden>
          {numbers.join("\n")}
        </pre>
        {html === null ? <pre>{text}</pre> : <pre dangerouslySetInnerHTML={{ __html: html }} />}
      </div>
    </div>
  );
}
