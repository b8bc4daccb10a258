/**
 * A cache without a limit, for values that live as long as one query or one object. `LruCache` is the one with a limit.
 */

/** Returns the value for `key`, computing it on first use. Each key must always be used for the same value and type. */
export type Remember = <Value>(key: unknown, compute: () => Value) => Value;

export function newMemory(): Remember {
  const values = new Map<unknown, unknown>();
  return <Value>(key: unknown, compute: () => Value) => {
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as Value;
  };
}

/** Remembers the result for each argument, for as long as the function itself lives. */
export function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const remember = newMemory();
  return (key) => remember(key, () => compute(key));
}

/** Remembers the result for each object, for as long as that object lives. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key)!;
  };
}
