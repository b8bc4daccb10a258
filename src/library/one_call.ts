/** Questions in one call, for programs that do not want to hold a `Repository`. */
import type { IndexOptions } from "../index/index.ts";
import type { Citation } from "../result/answer.ts";
import { InputError } from "../workspace/errors.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { ExploreOptions } from "../core/operations/explore.ts";
import { type QueryOptions, Repository } from "./repository.ts";

export interface OneCallOptions extends ExploreOptions, QueryOptions, IndexOptions {}

const MAX_OPEN = 8;
const DEFAULT_TTL_SECONDS = 30;

/** The repositories that `cachedExplore` keeps open, the least recently used first. */
const opened = new Map<string, { repository: Repository; expiresAt: number }>();

/** Closes the repositories whose time is up, and the oldest if there is no room for the one with the key `wanted`. */
function makeRoomFor(wanted: string): void {
  for (const [key, { repository, expiresAt }] of opened) {
    const hasRoom = opened.has(wanted) || opened.size < MAX_OPEN;
    if (hasRoom && performance.now() < expiresAt) continue;
    opened.delete(key);
    repository.close();
  }
}

/** The citations that answer a question about the folder `root`, the best first. */
export async function explore(root: string, query: string, options: OneCallOptions = {}): Promise<Citation[]> {
  const { cache, settings, ...asked } = options;
  const repository = new Repository(root, { cache, settings });
  try {
    return (await repository.explore(query, asked)).results;
  } finally {
    await repository.close();
  }
}

/**
 * Like `explore`, but keeps the repository open for `ttl` seconds after this call. Answers are not cached, so they are
 * never stale.
 */
export async function cachedExplore(
  root: string,
  query: string,
  options: OneCallOptions & { ttl?: number } = {},
): Promise<Citation[]> {
  const { cache = true, settings, ttl = DEFAULT_TTL_SECONDS, ...asked } = options;
  if (!(ttl >= 0)) throw new InputError(`ttl takes a number of seconds from 0, not ${ttl}`);
  if (ttl === 0) return explore(root, query, { cache, settings, ...asked });
  const key = JSON.stringify([Workspace.open(root).root, cache, settings]);
  makeRoomFor(key);
  const repository = opened.get(key)?.repository ?? new Repository(root, { cache, settings });
  opened.delete(key);
  opened.set(key, { repository, expiresAt: performance.now() + ttl * 1000 });
  return (await repository.explore(query, asked)).results;
}
