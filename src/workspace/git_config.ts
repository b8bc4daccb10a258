/** Reads git's configuration files, for the few settings that shape the file set. */
import type { Settings } from "../host/settings.ts";
import { absoluteFrom, parentOf } from "./paths.ts";
import type { Witnesses } from "./witnesses.ts";

/** Values by their lower-case `section.key`. */
export type GitConfig = Map<string, string>;

const MAX_INCLUDE_DEPTH = 10;
const SECTION = /^\s*\[([\w.-]+)(?:\s+"([^"]*)")?\]/;
const ENTRY = /^\s*([a-z][\w-]*)\s*(?:=(.*))?/i;
const VALUE_PART = /\\(.)|"((?:[^"\\]|\\.)*)"|[#;].*/g;

export function withHome(path: string, settings: Settings): string {
  return path.startsWith("~/") && settings.home ? settings.home + path.slice(1) : path;
}

function unquote(value: string): string {
  const plain = (_: string, escaped?: string, quoted?: string): string =>
    escaped ?? quoted?.replace(/\\(.)/g, "$1") ?? "";
  return value.replace(VALUE_PART, plain).trim();
}

/** Later files win. `include` is followed, and `includeIf` where its condition is a plain `gitdir:` folder. */
export function readGitConfig(files: string[], gitDir: string, settings: Settings, witnesses: Witnesses): GitConfig {
  const config: GitConfig = new Map();
  const isMet = (condition: string, file: string): boolean => {
    const [, ignoresCase, written] = /^gitdir(\/i)?:(.*?)\**$/.exec(condition) ?? [];
    if (!written) return false;
    const fold = (text: string): string => ignoresCase ? text.toLowerCase() : text;
    const folder = withHome(written, settings).replace(/^\.(?=\/)/, () => parentOf(file)).replace(/^\*\*\//, "");
    return `${fold(gitDir)}/`.includes(fold(folder));
  };
  const read = (file: string, depth: number): void => {
    let section = "";
    for (const line of witnesses.text(file)?.split("\n") ?? []) {
      const header = SECTION.exec(line);
      if (header) {
        const [name, condition] = [header[1]!.toLowerCase(), header[2]];
        section = condition === undefined ? name : name === "includeif" && isMet(condition, file) ? "include" : "";
      }
      const entry = ENTRY.exec(line.slice(header?.[0].length));
      if (!entry) continue;
      const key = `${section}.${entry[1]!.toLowerCase()}`;
      const value = unquote(entry[2] ?? "true");
      if (key !== "include.path") config.set(key, value);
      else if (depth < MAX_INCLUDE_DEPTH) read(absoluteFrom(parentOf(file), withHome(value, settings)), depth + 1);
    }
  };
  for (const file of files) read(file, 0);
  return config;
}
