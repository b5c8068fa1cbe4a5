import { Anchor } from "@mantine/core";
import { Link } from "wouter";
import type { Sample, Series } from "../api/types";
import { formatCount, formatFixed, MISSING } from "../format";
import { Change } from "../result/Change";

export function seriesName({ variant, target, strategy }: Series): string {
  return [variant, target, strategy].filter(Boolean).join(" · ");
}

export const areaOf = ({ luts, kge }: Sample) => luts ?? kge;

export function AreaLink({ sample }: { sample: Sample | undefined }) {
  if (!sample) return MISSING;
  return (
    <Anchor component={Link} href={`/results/${sample.id}`} inherit>
      {formatCount(areaOf(sample))} {sample.luts === null ? "kGE" : "LUTs"}
    </Anchor>
  );
}

export function fmaxText(sample: Sample | undefined): string {
  if (!sample?.fmax_mhz) return MISSING;
  const { fmax_mhz, fmax_min_mhz: low, fmax_max_mhz: high } = sample;
  return (
    formatFixed(fmax_mhz, 1) +
    (low === high ? "" : ` (${formatFixed(low, 1)}–${formatFixed(high, 1)})`)
  );
}

interface Props {
  before: Sample | undefined;
  after: Sample | undefined;
}

export function AreaChange({ before, after }: Props) {
  return before && after ? <Change before={areaOf(before)} after={areaOf(after)} /> : MISSING;
}

export function FmaxChange({ before, after }: Props) {
  if (!before || !after) return MISSING;
  const reaches = (a: Sample, b: Sample) => (a.fmax_max_mhz ?? 0) >= (b.fmax_min_mhz ?? 0);
  const tied = reaches(before, after) && reaches(after, before);
  return <Change before={before.fmax_mhz} after={after.fmax_mhz} tied={tied} />;
}
