/** The name by which other files import a file. */
import { ENTRY_STEMS } from "../../languages/table.ts";
import { nameOf, parentOf, stemOf } from "../../workspace/paths.ts";

export function isEntryFile(path: string): boolean {
  return ENTRY_STEMS.includes(stemOf(path));
}

/** A package's entry file goes by the name of its folder. */
export function moduleNameOf(path: string): string {
  return (isEntryFile(path) && nameOf(parentOf(path))) || stemOf(path).replace(/\.d$/, "");
}
