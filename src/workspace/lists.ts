/** Operations on lists that the runtime lacks. */

/** Strings are ordered as `comparePaths` orders them, and false comes before true. */
type SortKey = number | string | boolean;

/**
 * A sorted copy, the lowest key first. Of several keys, each decides where those before it are equal. Items with equal
 * keys keep their order, and the keys of an item are computed once.
 */
export function sortedBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => SortKey | SortKey[]): Item[] {
  const keyed = Array.from(items, (item) => {
    const keys = keysOf(item);
    return { item, keys: Array.isArray(keys) ? keys : [keys] };
  });
  return keyed.sort((a, b) => compareKeys(a.keys, b.keys)).map(({ item }) => item);
}

function compareKeys(a: SortKey[], b: SortKey[]): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i]! < b[i]! ? -1 : 1;
  return 0;
}

/** The first item with each key. */
export function firstOfEach<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return Array.from(Map.groupBy(items, keyOf).values(), ([first]) => first!);
}

/** The last item with each key, in the order in which the keys first occur. */
export function lastOfEach<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return Array.from(Map.groupBy(items, keyOf).values(), (group) => group.at(-1)!);
}

/** Each key with the number of times that it occurs, the most common first. */
export function countEach(keys: Iterable<string>): [key: string, count: number][] {
  const counts = new Map<string, number>();
  for (const key of keys) addTo(counts, key, 1);
  return sortedBy(counts, ([key, count]) => [-count, key]);
}

/** Adds to the total of a key, and returns the new total. */
export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): number {
  const total = (totals.get(key) ?? 0) + amount;
  totals.set(key, total);
  return total;
}

/** A binary search: how many items pass the test, in a list in which all that pass come before all that do not. */
export function countLeading<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Awaits each result before it starts on the next item, so that a work budget is always spent in the same order. */
export async function mapInTurn<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item, position: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await convert(item, results.length));
  return results;
}

export async function flatMapInTurn<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Promise<Result[]>,
): Promise<Result[]> {
  return (await mapInTurn(items, convert)).flat();
}

/** The first result that is not undefined. The items after it are not looked at. */
export async function firstInTurn<Item, Result>(
  items: Iterable<Item>,
  find: (item: Item) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  for (const item of items) {
    const found = await find(item);
    if (found !== undefined) return found;
  }
}
