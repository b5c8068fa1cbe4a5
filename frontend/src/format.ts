// One locale for figures, so that a copied number means the same on every machine.
const LOCALE = "en-US";
const MIN_SIGNIFICANT_DIGITS = 3;

/** Stands for a figure that was not measured. */
export const MISSING = "–";

/** A count, or a mean of counts: decimals only where it has them. */
export function formatCount(value: number | null): string {
  return value?.toLocaleString(LOCALE, { maximumFractionDigits: 2 }) ?? MISSING;
}

/** Fixed decimals, so that a column lines up, and more where those would round a figure away. */
export function formatFixed(value: number | null, decimals: number): string {
  if (value === null) return MISSING;
  const needed = value > 0 ? MIN_SIGNIFICANT_DIGITS - 1 - Math.floor(Math.log10(value)) : 0;
  const digits = Math.max(decimals, needed);
  return value.toLocaleString(LOCALE, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function formatSeconds(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function formatTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** "does_not_fit" becomes "Does not fit". */
export function humanise(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function shortDigest(digest: string): string {
  return digest.slice(0, 8);
}
