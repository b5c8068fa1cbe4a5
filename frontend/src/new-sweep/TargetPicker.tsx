import type { Target } from "../api/types";
import { formatCount, plural } from "../format";
import { toggled } from "./draft";
import { Toggle, ToggleRow } from "./ToggleRow";

interface Props {
  targets: Target[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function describe({ luts, ffs, brams, dsps }: NonNullable<Target["capacity"]>): string {
  const logic = `${formatCount(luts)} LUTs, ${formatCount(ffs)} flip-flops`;
  return `${logic}, ${brams} × 18 kbit of block RAM, ${plural(dsps, "DSP")}`;
}

export function TargetPicker({ targets, chosen, onChange }: Props) {
  const families = new Set(targets.map((target) => target.family_title));
  return [...families].map((family) => {
    const members = targets.filter((target) => target.family_title === family);
    const sizes = members.flatMap(({ capacity }) => (capacity ? [capacity.luts] : []));
    return (
      <ToggleRow
        key={family}
        label={family}
        description={
          sizes.length
            ? `Placed and routed, up to ${formatCount(Math.max(...sizes))} LUTs`
            : "Synthesis only: area, no routed Fmax"
        }
      >
        {members.map(({ name, title, capacity }) => (
          <Toggle
            key={name}
            label={name}
            help={capacity ? `${title}: ${describe(capacity)}` : title}
            pressed={chosen.includes(name)}
            onClick={() => onChange(toggled(chosen, name))}
          />
        ))}
      </ToggleRow>
    );
  });
}
