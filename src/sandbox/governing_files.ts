/** Finds the files that decide what the work dirs' file sets are, by the very code that makes those sets. */
import type { Settings } from "../host/settings.ts";
import { RuleReader } from "../workspace/ignore_rules.ts";
import { Walk } from "../workspace/walk.ts";
import { IgnoreSources } from "../workspace/ignore_sources.ts";
import { Workspace } from "../workspace/workspace.ts";

/** The cheapest to find come first, so that a caller who looks for one seldom pays for a walk. */
export function* governingFiles(roots: readonly string[], settings: Settings): Generator<string> {
  const sources = new IgnoreSources();
  const found = (): string[] => sources.toJSON().filter(([, kind]) => kind !== "link").map(([path]) => path);
  for (const root of roots) {
    const { repository } = new RuleReader(root, settings, sources).atRoot();
    yield* found();
    // This reads git's index.
    repository?.tracks(root);
    yield* found();
  }
  for (const root of roots) {
    new Walk(new Workspace(root), settings, sources, new Map()).list([""], true);
    yield* found();
  }
}
