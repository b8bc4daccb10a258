/** Reads the keys of configuration and translation files from their text: JSON, YAML, TOML, PHP arrays and the like. */
import type { Snapshot } from "../../index/snapshot.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { stemOf } from "../../workspace/paths.ts";
import type { SourceText } from "../../workspace/text.ts";
import { BROWSER_FILE } from "../../workspace/roles.ts";

const KEY = /^\s*(?:- )?(?:"([^"]+)"|'([^']+)'|([\p{L}\p{N}_.-]+))\s*(?::|=)|<(?:string|data|plurals) name="([^"]+)"/u;
const SECTION = /^\[([\w.-]+)\]/;
const LOCALE_FILE =
  /(?:^|\/)(?:langs?|locales?|i18n|l10n|translations?)\/|\/values[^/]*\/strings\.xml$|messages\w*\.properties$/i;
const CONFIG_FILE =
  /(?:^|[/._-])(?:\w*settings?|conf|config\w*|consts?|constants?|options|defaults?|env|environment)(?:$|[/._-])/i;
const MAX_LINES_UP = 2000;

/** As `roleRank`, but templates and style sheets hold text and names just as code does. */
export function textRank(snapshot: Snapshot, path: string): number {
  return snapshot.roleOf(path) === "data" && BROWSER_FILE.test(path) ? 0 : roleRank(snapshot, path);
}

export function isLocaleFile(snapshot: Snapshot, path: string): boolean {
  const role = snapshot.roleOf(path);
  return role === "translation" || (role !== "test" && LOCALE_FILE.test(path) && !/(?:^|\/)index\.\w+$/.test(path));
}

export function isConfigFile(snapshot: Snapshot, path: string): boolean {
  const role = snapshot.roleOf(path);
  return role === "config" ||
    ((role === "source" || role === "data") && CONFIG_FILE.test(path) && !isLocaleFile(snapshot, path));
}

/** Its path says that it holds settings. Other YAML or TOML may as well describe an API or a build. */
export function isNamedAsConfig(path: string): boolean {
  return CONFIG_FILE.test(path);
}

export function keyOn(text: string): string | undefined {
  return KEY.exec(text)?.slice(1).find(Boolean);
}

/** The file's name, the keys that enclose a line by its indentation, and the line's own key. */
export function keyPathAt(path: string, source: SourceText, line: number): string[] {
  // In a gettext catalogue, the key of a translation is the original text on the line above.
  const original = /^msgstr /.test(source.line(line)!) && /^msgid "(.+)"$/.exec(source.line(line - 1) ?? "")?.[1];
  if (original) return [stemOf(path), original];
  const keys: string[] = [];
  let indent = Infinity;
  for (let at = line; at > Math.max(0, line - MAX_LINES_UP); at--) {
    const text = source.line(at)!;
    const section = SECTION.exec(text)?.[1];
    if (section) return [stemOf(path), section, ...keys];
    const depth = text.search(/\S/);
    const key = depth >= 0 && depth < indent ? keyOn(text) : undefined;
    if (key === undefined) continue;
    keys.unshift(key);
    indent = depth;
  }
  return [stemOf(path), ...keys];
}
