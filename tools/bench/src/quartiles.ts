/** In milliseconds: the lower quartile, the median and the upper quartile. */
export type Quartiles = [number, number, number];

export function quartilesOf(times: number[]): Quartiles {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number =>
    sorted[Math.round((sorted.length - 1) * share)] ?? Number.NaN;
  return [at(0.25), at(0.5), at(0.75)];
}
