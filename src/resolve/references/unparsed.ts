/** Judges a name in a string or in a file that is not parsed. Nothing there can be resolved, but some is likely. */
import { wordsOf } from "../../index/tokens/identifier.ts";
import { stemOf } from "../../workspace/paths.ts";
import { holdsWord } from "../files/word_search.ts";
import { type DefinitionSite, ownerNameOf, ownersOf } from "../symbols.ts";
import { isCalled, type Occurrence } from "./occurrence.ts";

/** A name of several words is seldom the same as another by chance. */
export function isDistinctive(name: string): boolean {
  return wordsOf(name).length > 1;
}

/** The class of a member, or else the module. */
function ownerOf({ path, definition }: DefinitionSite): string {
  return ownerNameOf(definition) ?? stemOf(path);
}

/** Routes name a controller without its suffix, and in another letter case: `line_items#show`. */
function plainOwner(owner: string): string {
  return owner.toLowerCase().replaceAll("_", "").replace(/(?<=.)controller$/, "");
}

/** The owner in `Pages@show`, `pages#show`, `app.pages.show`, `pages:show` and `[Pages::class, 'show']`. */
const OWNER_BEFORE = /(\w+)(?:[@#.]|::?|(?:::class|\.class|["'])?, *["'])$/;

/** Whether a string is likely to name one of the targets, as a route, a job or a mock does. `text` is all of its file. */
export function isNamedInString({ name, before, after }: Occurrence, text: string, targets: DefinitionSite[]): boolean {
  if (!/^(?:["'`]|\s*$)/.test(after)) return false;
  const written = OWNER_BEFORE.exec(before)?.[1];
  if (written && targets.some((target) => plainOwner(ownerOf(target)) === plainOwner(written))) return true;
  if (!/["'`]$/.test(before) || /::class, *.$/.test(before)) return false;
  // A group of routes names its controller once, and each route gives a path and the bare name of a method.
  const followsPath = /\(\s*["'][^"']*[/{][^"']*["'], *["']$/.test(before);
  return followsPath ? targets.some((target) => holdsWord(text, ownerOf(target))) : isDistinctive(name);
}

/** The start of code in a template: `{{`, `<%`, a bound attribute such as `(click)="`, Razor's `@`, or Haml's `%p=`. */
const IN_TAG =
  /(?:\{[{%]|<%|[$#=]\{)[^}%]*$|(?:[)\]]|[ *@:](?:on|ng|click|submit)[\w.:-]*)="[^"]*$|(?:^|[\s>])@$|^\s*(?:[%.#][\w.#-]+)?= /;

/** Whether a line of a template or of another file that is not parsed is likely to use one of the targets. */
export function isUsedInText(occurrence: Occurrence, text: string, targets: DefinitionSite[]): boolean {
  const { name, before } = occurrence;
  const isInTag = IN_TAG.test(before);
  const isMember = targets.some(({ definition }) => ownersOf(definition).length > 0);
  const fitsKind = isMember === /(?:\.|->|::)$/.test(before);
  // A component's template calls the component's own methods without a receiver.
  if (isInTag ? fitsKind || isCalled(occurrence) || isDistinctive(name) : isCalled(occurrence) && isDistinctive(name)) {
    return true;
  }
  return isNamedInString(occurrence, text, targets);
}
