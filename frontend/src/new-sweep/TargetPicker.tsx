import type { Target } from "../api/types";
import { formatCount } from "../format";
import { toggled } from "./draft";
import { Toggle, ToggleRow } from "./ToggleRow";

interface Props {
  targets: Target[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function TargetPicker({ targets, chosen, onChange }: Props) {
  const families = new Set(targets.map((target) => target.family_title));
  return [...families].map((family) => {
    const members = targets.filter((target) => target.family_title === family);
    const routed = members.some((target) => target.routed);
    return (
      <ToggleRow
        key={family}
        label={family}
        description={routed ? "Placed and routed" : "Synthesis only: area, no routed Fmax"}
      >
        {members.map(({ name, title, capacity }) => (
          <Toggle
            key={name}
            label={name}
            help={capacity ? `${title}: ${formatCount(capacity.luts)} LUTs` : title}
            pressed={chosen.includes(name)}
            onClick={() => onChange(toggled(chosen, name))}
          />
        ))}
      </ToggleRow>
    );
  });
}
