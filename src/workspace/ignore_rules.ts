/**
 * The ignore rules in force in one folder. `.ignore` files hold anywhere and outrank git's rules, which hold only inside
 * a repository and never hide a tracked file. Within each kind the deepest file that has a say decides.
 */
import ignore, { type Ignore } from "ignore";
import type { Settings } from "../host/settings.ts";
import { GitRepository } from "./git_repository.ts";
import { childOf, parentOf, prefixOf } from "./paths.ts";
import type { Witnesses } from "./witnesses.ts";

/** One ignore file. Its patterns are relative to the absolute path `prefix`. */
interface Layer {
  prefix: string;
  patterns: Ignore;
  ignoresCase: boolean;
}

export interface Rules {
  repository?: GitRepository;
  /** The deepest first. */
  gitLayers: Layer[];
  ownLayers: Layer[];
  /** Git ignores the folder, which is entered only for the files that git tracks in it. */
  isIgnored: boolean;
}

/** `tracked` and `ignored` are the two verdicts that depend on git's index. */
export type Verdict = "included" | "excluded" | "tracked" | "ignored";

const NO_RULES: Rules = { gitLayers: [], ownLayers: [], isIgnored: false };

function layerOf(prefix: string, ignoresCase: boolean, ...sources: (string | Ignore)[]): Layer {
  const patterns = ignore({ ignoreCase: ignoresCase, allowRelativePaths: true });
  for (const source of sources) patterns.add(source);
  return { prefix, patterns, ignoresCase };
}

/** True if the layers ignore the path, false if they bring it back, undefined if they are silent. */
function opinionOf(layers: Layer[], path: string): boolean | undefined {
  for (const { prefix, patterns } of layers) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return undefined;
}

/** A layer ignores all below a folder that it ignores. If a stronger one brought the folder back, it must not. */
function overruledAt(layers: Layer[], folder: string): Layer[] {
  return layers.map((layer) => {
    const path = folder.slice(layer.prefix.length);
    if (!layer.patterns.ignores(`${path}/`)) return layer;
    return layerOf(layer.prefix, layer.ignoresCase, layer.patterns, `!/${path.replace(/[\\*?[\]]/g, "\\$&")}/`);
  });
}

/** Judges an entry of the folder that `rules` belong to, by its absolute path. */
export function judge(rules: Rules, path: string, isFolder: boolean): Verdict {
  const written = isFolder ? `${path}/` : path;
  const own = opinionOf(rules.ownLayers, written);
  if (own !== undefined) return own ? "excluded" : "included";
  if (!rules.isIgnored && !opinionOf(rules.gitLayers, written)) return "included";
  return rules.repository?.tracks(path) ? "tracked" : "ignored";
}

export class RuleReader {
  readonly #settings: Settings;
  readonly #witnesses: Witnesses;

  constructor(settings: Settings, witnesses: Witnesses) {
    this.#settings = settings;
    this.#witnesses = witnesses;
  }

  /** The rules in the work dir, with those of the repository around it. Inside an ignored folder git's do not hold. */
  atRoot(root: string): Rules {
    const folders = [root];
    while (!GitRepository.at(folders[0]!, this.#settings, this.#witnesses)) {
      const parent = parentOf(folders[0]!);
      if (parent === "") return this.within(NO_RULES, root);
      folders.unshift(parent);
    }
    let rules = NO_RULES;
    for (const folder of folders) {
      if (rules !== NO_RULES && judge(rules, folder, true) !== "included") return this.within(NO_RULES, root);
      rules = this.within(rules, folder);
    }
    return rules;
  }

  /** The rules in `folder`, given those of its parent. `holds` spares looking for files that a listing lacks. */
  within(outer: Rules, folder: string, holds: (name: string) => boolean = () => true): Rules {
    const nested = holds(".git") ? GitRepository.at(folder, this.#settings, this.#witnesses) : undefined;
    const repository = nested ?? outer.repository;
    const isIgnored = !nested && judge(outer, folder, true) === "tracked";
    const layersOf = (texts: (string | undefined)[], ignoresCase: boolean): Layer[] =>
      texts.flatMap((text) => text ? layerOf(prefixOf(folder), ignoresCase, text) : []);
    const read = (name: string): string | undefined =>
      holds(name) ? this.#witnesses.text(childOf(folder, name)) : undefined;

    const gitTexts = repository ? [read(".gitignore"), ...nested?.excludes.toReversed() ?? []] : [];
    const inherited = nested ? [] : overruledAt(outer.gitLayers, folder);
    return {
      repository,
      gitLayers: [...layersOf(gitTexts, repository?.ignoresCase ?? false), ...inherited],
      ownLayers: [...layersOf([read(".ignore")], false), ...overruledAt(outer.ownLayers, folder)],
      isIgnored,
    };
  }
}
