import { Select } from "@mantine/core";
import { useState } from "react";
import { useLocation } from "wouter";
import { useSiblings } from "../api/results";
import type { Result, ResultDetail } from "../api/types";
import { shortDigest } from "../format";

const NAMES = ["variant", "algorithm", "operation", "target", "strategy"] as const;

/** Offers the other results of the core, and any result by its number. */
export function CompareWith({ row }: { row: ResultDetail }) {
  const [, navigate] = useLocation();
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState("");
  const { data, error } = useSiblings(row, opened);
  const options = (data ?? []).map((other) => ({
    value: String(other.id),
    label: label(other, row),
  }));
  const number = search.trim();
  if (/^[1-9]\d{0,14}$/.test(number) && !options.some(({ value }) => value === number))
    options.push({ value: number, label: `Result ${number}` });
  return (
    <Select
      aria-label="Compare with"
      placeholder="Compare with…"
      searchable
      w={200}
      comboboxProps={{
        width: "min(28rem, 92vw)",
        position: "bottom-end",
        withinPortal: false,
        shadow: "md",
      }}
      data={options}
      value={null}
      searchValue={search}
      onSearchChange={setSearch}
      onDropdownOpen={() => setOpened(true)}
      nothingFoundMessage={error?.message ?? (data ? "Type the number of any result." : "Loading…")}
      onChange={(other) => other && navigate(`/results/${row.id}/diff/${other}`)}
    />
  );
}

/** Names only what differs. */
function label(other: Result, row: Result): string {
  const differences = NAMES.filter((name) => other[name] !== row[name]).map((name) => other[name]);
  if (other.revision !== row.revision) differences.push(`revision ${shortDigest(other.revision)}`);
  return [`Result ${other.id}`, ...differences].filter(Boolean).join(" · ");
}
