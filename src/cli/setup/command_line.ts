/** Writes a command for the user's shell: PowerShell on Windows, and a POSIX shell elsewhere. */
import { host } from "../../host/mod.ts";
import type { Host } from "../../host/types.ts";
import { shellWord } from "../../workspace/shell_word.ts";

/** A bare `--` is quoted too, since PowerShell takes it for its own when it calls a script, as npm's commands are. */
function powerShellWord(word: string): string {
  if (/^(?:[\p{L}\p{N}_][\p{L}\p{N}_:./\\-]*|--?\p{L}[\p{L}-]*)$/u.test(word)) return word;
  // Typographic single quotes end a string as the plain one does, and each is escaped by doubling it.
  return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

export function commandLine(words: string[], system: Host["system"] = host.system): string {
  if (system !== "windows") return words.map(shellWord).join(" ");
  const line = words.map(powerShellWord).join(" ");
  // A quoted first word is only a string, unless the call operator comes before it.
  return line.startsWith("'") ? `& ${line}` : line;
}
