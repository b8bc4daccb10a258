/** Finds the files that decide what the work dirs' file sets are, by the very code that makes those sets. */
import type { Settings } from "../host/settings.ts";
import { RuleReader } from "../workspace/ignore_rules.ts";
import { Walk } from "../workspace/walk.ts";
import { Witnesses } from "../workspace/witnesses.ts";
import { Workspace } from "../workspace/workspace.ts";

/** The cheapest to find come first, so that a caller who looks for one seldom pays for a walk. */
export function* governingFiles(roots: readonly string[], settings: Settings): Generator<string> {
  const witnesses = new Witnesses();
  const found = (): string[] => witnesses.toJSON().map(([path]) => path);
  for (const root of roots) {
    const { repository } = new RuleReader(settings, witnesses).atRoot(root);
    yield* found();
    // This reads git's index.
    repository?.tracks(root);
    yield* found();
  }
  for (const root of roots) {
    new Walk(new Workspace(root), settings, witnesses, new Map()).list([""], true);
    yield* found();
  }
}
