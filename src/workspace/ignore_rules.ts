/**
 * The ignore rules that apply in one folder. `.ignore` files apply everywhere and override git's rules. Git's rules
 * apply only inside a repository, and never hide a tracked file. Among the files of each kind, the deepest one with a
 * matching pattern decides.
 */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { DEPENDENCY_FOLDERS } from "./folder.ts";
import { GitRepository } from "./git/repository.ts";
import { IgnoreFile, type NameMatching } from "./ignore_file.ts";
import type { IgnoreSources } from "./ignore_sources.ts";
import { childOf, isWithin, nameOf, parentOf, prefixOf } from "./paths.ts";

export interface Rules {
  repository?: GitRepository;
  /** The deepest first. */
  gitLayers: IgnoreFile[];
  dotIgnoreLayers: IgnoreFile[];
  /** Git ignores the folder, which is entered only for the files that git tracks in it. */
  isIgnored: boolean;
  /** The folder is a virtual environment, which a project may share with its own source. */
  environment?: "alone" | "shared";
}

/**
 * `excluded` means that a `.ignore` file leaves the entry out. An entry that another rule would leave out is `tracked`
 * if git tracks it, and otherwise `ignored`.
 */
export type Verdict = "included" | "excluded" | "tracked" | "ignored";

const NO_RULES: Rules = { gitLayers: [], dotIgnoreLayers: [], isIgnored: false };

/** What Python and conda put into the folder of an environment. */
export const ENVIRONMENT_ENTRY =
  /^(?:bin|s?lib(?:64|exec|rary)?|sbin|include|scripts|share|etc|man|ssl|conda-meta|.*-conda.*|pyvenv\.cfg|CACHEDIR\.TAG)$/i;

/** The decision of the first layer that has a matching pattern. Undefined if none has. */
function ignores(layers: IgnoreFile[], path: string, isFolder: boolean): boolean | undefined {
  for (const layer of layers) {
    const isIgnored = layer.ignores(path, nameOf(path), isFolder);
    if (isIgnored !== undefined) return isIgnored;
  }
}

/** Judges an entry of the folder that `rules` belong to, by its absolute path. */
export function judge(rules: Rules, path: string, isFolder: boolean): Verdict {
  const own = ignores(rules.dotIgnoreLayers, path, isFolder);
  if (own) return "excluded";
  const isInstalled = (isFolder && DEPENDENCY_FOLDERS.has(nameOf(path))) || rules.environment === "alone" ||
    (rules.environment === "shared" && ENVIRONMENT_ENTRY.test(nameOf(path)));
  const isWanted = own === false || (!rules.isIgnored && !ignores(rules.gitLayers, path, isFolder));
  if (isWanted && !isInstalled) return "included";
  return rules.repository?.tracks(path) ? "tracked" : "ignored";
}

export class RuleReader {
  /** The real path of the work dir. */
  readonly #root: string;
  readonly #settings: Settings;
  readonly #sources: IgnoreSources;

  constructor(root: string, settings: Settings, sources: IgnoreSources) {
    this.#root = root;
    this.#settings = settings;
    this.#sources = sources;
  }

  /**
   * The rules in the work dir, including those of the repository around it. If that repository ignores the work dir,
   * its rules are dropped.
   */
  atRoot(): Rules {
    const root = this.#root;
    const folders = [root];
    while (!GitRepository.at(folders[0]!, this.#settings, this.#sources)) {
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

  /**
   * The rules in `folder`, given those of its parent. `holds` tells whether the folder has an entry, which saves
   * looking on disk.
   */
  within(outer: Rules, folder: string, holds: (name: string) => boolean = () => true): Rules {
    const nested = holds(".git") ? GitRepository.at(folder, this.#settings, this.#sources) : undefined;
    const repository = nested ?? outer.repository;
    const isIgnored = !nested && judge(outer, folder, true) === "tracked";
    const layersOf = (texts: (string | undefined)[], matching?: NameMatching): IgnoreFile[] =>
      texts.flatMap((text) => text ? new IgnoreFile(prefixOf(folder), text, matching) : []);
    const read = (name: string): string | undefined => holds(name) ? this.#read(childOf(folder, name)) : undefined;
    const entering = (layers: IgnoreFile[]): IgnoreFile[] =>
      layers.map((layer) => layer.entering(folder, nameOf(folder)));

    const gitTexts = repository ? [read(".gitignore"), ...nested?.excludes.toReversed() ?? []] : [];
    const inherited = nested ? [] : entering(outer.gitLayers);
    return {
      repository,
      gitLayers: [...layersOf(gitTexts, repository), ...inherited],
      dotIgnoreLayers: [...layersOf([read(".ignore")]), ...entering(outer.dotIgnoreLayers)],
      isIgnored,
    };
  }

  /** Git follows no `.gitignore` that is a symlink. A `.ignore` may be one, if it stays inside the work dir. */
  #read(path: string): string | undefined {
    if (host.info(path)?.kind !== "other") return this.#sources.text(path);
    const target = nameOf(path) === ".ignore" ? this.#sources.targetOf(path) : undefined;
    return target !== undefined && isWithin(target, this.#root) ? this.#sources.text(target) : undefined;
  }
}
