import { Anchor, NativeSelect, SimpleGrid } from "@mantine/core";
import { Link } from "wouter";
import type { CoreHistory, Sample } from "../api/types";
import { formatTime, MISSING, shortDigest } from "../format";
import { Note } from "../result/Note";
import { SmallTable } from "../result/SmallTable";
import { useAddress } from "../result/useAddress";
import { AreaChange, AreaLink, areaOf, FmaxChange, fmaxText, seriesName } from "./samples";
import { Trend } from "./Trend";

export function Revisions({ core, revisions, series }: CoreHistory & { core: string }) {
  const { params, change } = useAddress();
  if (revisions.length === 1)
    return (
      <Note>
        This is the only revision. Once the sources change, area and Fmax can be followed here.
      </Note>
    );

  const chosen = series.find((other) => seriesName(other) === params.get("series")) ?? series[0];
  const samples = chosen?.samples ?? [];
  const numeric = ["Area", "Change", "Fmax (MHz)", "Change"].map((numeric) => ({ numeric }));
  return (
    <>
      {chosen && (
        <NativeSelect
          label="Variant, target and strategy"
          maw={480}
          data={series.map(seriesName)}
          value={seriesName(chosen)}
          onChange={(event) => change({ series: event.currentTarget.value })}
        />
      )}
      {samples.length > 1 && <Trends samples={samples} />}
      <SmallTable label="Revisions" headings={["Revision", "Since", ...numeric, "Sources"]}>
        {revisions
          .map(({ revision, current, since }, index) => {
            const place = samples.findIndex((sample) => sample.revision === revision);
            const [before, after] = [samples[place - 1], samples[place]];
            const previous = revisions[index - 1]?.revision;
            return (
              <tr key={revision}>
                <th scope="row">
                  {shortDigest(revision)} {current && "(current)"}
                </th>
                <td>{since ? formatTime(since) : MISSING}</td>
                <td data-numeric>
                  <AreaLink sample={after} />
                </td>
                <td data-numeric>
                  <AreaChange before={before} after={after} />
                </td>
                <td data-numeric>{fmaxText(after)}</td>
                <td data-numeric>
                  <FmaxChange before={before} after={after} />
                </td>
                <td>
                  {previous && (
                    <Anchor
                      component={Link}
                      href={`/cores/${core}/diff/${shortDigest(previous)}/${shortDigest(revision)}`}
                      inherit
                    >
                      Changes since {shortDigest(previous)}
                    </Anchor>
                  )}
                </td>
              </tr>
            );
          })
          .reverse()}
      </SmallTable>
    </>
  );
}

function Trends({ samples }: { samples: Sample[] }) {
  const label = ({ revision }: Sample) => shortDigest(revision);
  const routed = samples.filter((sample) => sample.fmax_mhz !== null);
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      <Trend
        title={samples[0]?.luts === null ? "Area (kGE)" : "LUTs"}
        points={samples.map((sample) => ({ label: label(sample), value: areaOf(sample) ?? 0 }))}
      />
      {routed.length > 1 && (
        <Trend
          title="Fmax (MHz), with the seeds’ range"
          points={routed.map((sample) => ({
            label: label(sample),
            value: sample.fmax_mhz ?? 0,
            low: sample.fmax_min_mhz,
            high: sample.fmax_max_mhz,
          }))}
        />
      )}
    </SimpleGrid>
  );
}
