/** What symlinks mean for the file set. A walk never follows one, but where it leads still matters. */
import { host } from "../host/mod.ts";
import type { Entry } from "../host/types.ts";
import { DEPENDENCY_FOLDERS } from "./folder.ts";
import { childOf, isWithin, parentOf, prefixOf, realPathOf } from "./paths.ts";
import { isSecretPath } from "./secrets.ts";
import type { Skip } from "./skips.ts";
import { isCodePath } from "./source_names.ts";

/** Undefined if the folder cannot be read. */
export function entriesOf(folder: string): Entry[] | undefined {
  try {
    return host.list(folder);
  } catch {
    return undefined;
  }
}

/** Where a link leads, relative to the work dir `root`. Undefined if that is outside it, or nowhere. */
function targetInside(root: string, link: string): string | undefined {
  const real = realPathOf(childOf(root, link));
  return real !== undefined && isWithin(real, root) ? real.slice(prefixOf(root).length) : undefined;
}

/**
 * Whether skipping a link leaves nothing out of the answer. That is so if the link is broken, if its target is searched
 * anyway, or if the entry is really a pipe or a device.
 */
export function hidesNothing(root: string, link: string, isSearched: (path: string) => boolean): boolean {
  const target = targetInside(root, link);
  return target === undefined ? realPathOf(childOf(root, link)) === undefined : target === link || isSearched(target);
}

/** Documents, translations and the manifests of builds. */
const NEVER_CREDENTIALS =
  /(?:^|\/)(?:docs?\/|(?:(?:package|composer|deno|tsconfig)\.json|(?:pyproject|Cargo)\.toml|go\.mod|pom\.xml|Makefile|Dockerfile)$)|\.(?:po|lock)$/;

/**
 * Whether a link named like a credential file would cause this file to be withheld. If not, there is no need to search
 * for such links.
 */
function mayBeSecretTarget(path: string): boolean {
  return !isCodePath(path) && !NEVER_CREDENTIALS.test(path);
}

/** The files that links with the name of a credential file lead to, such as `conf/local` for `.env -> conf/local`. */
export function secretTargetsOf(root: string, skips: Iterable<Skip>): Set<string> {
  const targets = new Set<string>();
  for (const { path, reason } of skips) {
    const target = reason === "secret" ? targetInside(root, path) : undefined;
    if (target !== undefined && mayBeSecretTarget(target) && host.info(childOf(root, target))?.kind === "file") {
      targets.add(target);
    }
  }
  return targets;
}

/**
 * Finds the targets of links named like credential files, for a command that does not walk the file set. Such a link
 * can be anywhere, so the work dir's folders are listed on first need. The result is not kept current, so use it for
 * one command only.
 */
export class SecretTargets {
  readonly #root: string;
  #targets?: Set<string>;

  constructor(root: string) {
    this.#root = root;
  }

  has(path: string): boolean {
    if (!mayBeSecretTarget(path)) return false;
    this.#targets ??= secretTargetsOf(this.#root, this.#secretLinks(path));
    return this.#targets.has(path);
  }

  *#secretLinks(near: string): Generator<Skip> {
    const pending = new Set([""]);
    // The file itself may lie in a folder of dependencies.
    for (let folder = parentOf(near); folder !== ""; folder = parentOf(folder)) pending.add(folder);
    for (const folder of pending) {
      const entries = entriesOf(childOf(this.#root, folder)) ?? [];
      const isBuilt = folder !== "" && entries.some(({ name }) => name === "CACHEDIR.TAG");
      for (const { name, kind } of entries) {
        if (kind === "file") continue;
        const path = childOf(folder, name);
        if (kind === "other" && isSecretPath(childOf(this.#root, path))) yield { path, reason: "secret" };
        if (kind === "folder" && !isBuilt && name !== ".git" && !DEPENDENCY_FOLDERS.has(name)) pending.add(path);
      }
    }
  }
}
