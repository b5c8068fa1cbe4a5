import { Section } from "../components/Section";
import { humanise } from "../format";
import type { Claim } from "../results/types";
import classes from "./Claims.module.css";

export function Claims({ claims }: { claims: Claim[] }) {
  return (
    <Section title="Do the paper's claims hold here?">
      {claims.map(({ text, verdict, summary, cases }) => (
        <details key={text} className={classes.claim}>
          <summary>
            <b data-verdict={verdict}>{humanise(verdict)}</b> {text}
          </summary>
          <p>{summary}</p>
          <ul>
            {cases.map((each) => (
              <li key={each.name}>
                {each.name}: {each.evidence} <span data-verdict={each.verdict}>{each.verdict}</span>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </Section>
  );
}
