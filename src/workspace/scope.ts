/** The part of the work dir that an answer keeps to. */
export interface Scope {
  allows(path: string): boolean;
  /** For notes: `in server/queues`, `outside tests`. */
  description: string;
}

/** The end of a sentence that says where nothing was found. */
export function whereIn(scope: Scope | undefined): string {
  return scope ? ` ${scope.description}` : "";
}

export function isInScope(path: string, scope: Scope | undefined): boolean {
  return scope?.allows(path) ?? true;
}

/** The results that lie in the scope. */
export function keptTo<Item extends { path: string }>(scope: Scope | undefined, items: Item[]): Item[] {
  return items.filter(({ path }) => isInScope(path, scope));
}
