/** Options for a seeded property. `FUZZ_RUNS` multiplies its cases and `FUZZ_SEED` picks others, for a longer hunt. */
export function runs(count) {
  return { numRuns: count * Number(Deno.env.get("FUZZ_RUNS") ?? 1), seed: Number(Deno.env.get("FUZZ_SEED") ?? 1) };
}
