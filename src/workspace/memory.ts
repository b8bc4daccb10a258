/** Keeps computed values by key, for as long as the function that `newMemory` returns is kept. */

/** A key must tell its value, and so its type, from every other. */
export type Remember = <Value>(key: string, compute: () => Value) => Value;

export function newMemory(): Remember {
  const values = new Map<string, unknown>();
  return <Value>(key: string, compute: () => Value) => {
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as Value;
  };
}
