/** Makes the test blocks of a Bats file valid Bash: `@test "title" {` is read as a command, then a group. */

import type { Prepared } from "./languages.ts";

export default function prepare(text: string): Prepared {
  return { text: text.replace(/^([ \t]*@test [^\n]{1,500}?) \{(?=\s)/gm, "$1;{"), language: "bash" };
}
