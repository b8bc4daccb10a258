/**
 * Chooses the lines to print, from the probability that each is the one that is wanted.
 *
 * Every byte has a price. A stretch of lines is printed if the probability that it holds is worth more than its bytes
 * and the cut that it makes. The price is the lowest at which the answer fits its budget, but never below a floor, so a
 * confident answer stops early.
 */

/** The lines of one place. Positions count from its first line. */
export interface Offer {
  /** For each line: its probability, and its size when printed. */
  odds: number[];
  bytes: number[];
  /** The lines that are printed whenever any is, such as the signature. */
  heading: number[];
  /** The lines that are printed whatever they cost, if the budget allows. */
  required: number[];
  /** What printing any of its lines adds beside them. */
  openingBytes: number;
}

/** The most probability that a byte can cost. */
const HIGHEST_PRICE = 0.02;
/** A wanted line is of use only with this many lines on each side. */
const CONTEXT_LINES = 2;
/** A cut costs its reader as much as this many bytes would, and none is made to save only a few lines. */
const CUT_PENALTY_BYTES = 20;
const MAX_FILLED_LINES = 3;
/** A place of at most this many lines is printed whole or not at all. */
const SHORT_LINES = 10;
/** The mark of a cut takes about this much. */
const MARK_BYTES = 14;
const SEARCH_STEPS = 10;

function total(positions: number[], values: number[]): number {
  return positions.reduce((sum, at) => sum + values[at]!, 0);
}

/** The stretches whose probability most exceeds their price, as `[first, last]`. Each pays once for its context. */
function bestStretches({ odds, bytes }: Offer, price: number): [number, number][] {
  const meanBytes = bytes.reduce((sum, size) => sum + size, 0) / bytes.length;
  const opening = price * (CUT_PENALTY_BYTES + 2 * CONTEXT_LINES * Math.min(meanBytes, 40));
  // The best gain up to each line, if that line is left out and if it is printed.
  const [without, within] = [[0], [-Infinity]] as [number[], number[]];
  odds.forEach((probability, at) => {
    without.push(Math.max(without[at]!, within[at]!));
    within.push(Math.max(without[at]! - opening, within[at]!) + probability - price * bytes[at]!);
  });
  const stretches: [number, number][] = [];
  for (let end = odds.length; end > 0; end--) {
    if (within[end]! <= without[end]!) continue;
    let start = end - 1;
    while (within[start]! > without[start]! - opening) start--;
    stretches.unshift([start, end - 1]);
    end = start + 1;
  }
  return stretches;
}

/** The positions in order, with the gaps filled that would save only a few lines. */
function withoutSmallGaps(positions: Iterable<number>, count: number): number[] {
  const filled: number[] = [];
  for (const at of [...new Set(positions), count].sort((a, b) => a - b)) {
    const next = (filled.at(-1) ?? -1) + 1;
    if (at - next <= MAX_FILLED_LINES) { for (let skipped = next; skipped < at; skipped++) filled.push(skipped); }
    filled.push(at);
  }
  return filled.slice(0, -1);
}

function costOf(offer: Offer, positions: number[]): number {
  if (positions.length === 0) return 0;
  const cuts = [...positions, offer.odds.length].filter((at, i) => at !== (positions[i - 1] ?? -1) + 1).length;
  return offer.openingBytes + total(positions, offer.bytes) + cuts * MARK_BYTES;
}

function linesAt(price: number, offer: Offer): number[] {
  const count = offer.odds.length;
  const wanted = [...offer.required];
  for (const [first, last] of count <= SHORT_LINES ? [[0, count - 1] as const] : bestStretches(offer, price)) {
    for (let at = Math.max(0, first - CONTEXT_LINES); at <= last + CONTEXT_LINES && at < count; at++) wanted.push(at);
  }
  if (wanted.length === 0) return [];
  const positions = withoutSmallGaps([...wanted, ...offer.heading], count);
  const pays = total(positions, offer.odds) > price * costOf(offer, positions);
  return pays || offer.required.length > 0 ? positions : [];
}

/** For each offer, the positions of the lines to print, in order. Only required lines can exceed `room` bytes. */
export function planExcerpts(offers: Offer[], room: number, lowestPrice: number): number[][] {
  const planAt = (price: number): number[][] => offers.map((offer) => linesAt(price, offer));
  const costOfPlan = (plan: number[][]): number => plan.reduce((sum, lines, i) => sum + costOf(offers[i]!, lines), 0);
  const generous = planAt(lowestPrice);
  if (costOfPlan(generous) <= room) return generous;
  let [tooLow, enough] = [lowestPrice, HIGHEST_PRICE];
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const price = Math.sqrt(tooLow * enough);
    if (costOfPlan(planAt(price)) <= room) enough = price;
    else tooLow = price;
  }
  // Whole stretches come and go with the price, so some room may be left. The best places get it.
  const plan = planAt(enough);
  for (let price = tooLow; price >= lowestPrice; price *= 0.7) {
    offers.forEach((offer, i) => {
      const fuller = linesAt(price, offer);
      if (costOfPlan(plan.with(i, fuller)) <= room) plan[i] = fuller;
    });
  }
  return plan;
}
