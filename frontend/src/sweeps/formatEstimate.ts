/** No more digits than a guess deserves. */
export function formatEstimate(seconds: number): string {
  const minutes = seconds / 60;
  if (seconds < 55) return `${5 * Math.max(Math.round(seconds / 5), 1)} s`;
  if (minutes < 15) return `${Math.round(minutes)} min`;
  if (minutes < 90) return `${5 * Math.round(minutes / 5)} min`;
  return `${Number((minutes / 60).toPrecision(2))} h`;
}
