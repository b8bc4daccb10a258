/** Says which files were kept from a search, in the same words for every operation. */
import { counted } from "./text.ts";

export function skipNotes({ secret, unreadable }: { secret: number; unreadable: number }): string[] {
  return [
    ...secret > 0 ? [`${counted(secret, "credential file")} withheld`] : [],
    ...unreadable > 0 ? [`${counted(unreadable, "unreadable path")} skipped`] : [],
  ];
}
