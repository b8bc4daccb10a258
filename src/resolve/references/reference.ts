/** What a search for references finds. */
import type { Classification } from "./classify.ts";

/**
 * - `value`: a function that is passed, assigned or wrapped, and not called there.
 * - `type`: a type that is named and not constructed, as in an annotation or a list of bases.
 * - `override`: a method of a subtype that overrides the subject, or one of a base that the subject overrides.
 * - `text`: in a file that is not parsed.
 */
export type ReferenceKind =
  | "definition"
  | "override"
  | "call"
  | "write"
  | "read"
  | "value"
  | "type"
  | "import"
  | "string"
  | "text";

export interface Reference extends Classification {
  kind: ReferenceKind;
  path: string;
  line: number;
  /** The name as it is written there, which may be an alias. */
  name: string;
  /** Says more than `kind` does: `passed to submit`. */
  label?: string;
  /** References to an object of metadata are listed and counted by label. This is the place of the label. */
  order?: number;
}

/** Why an occurrence of the name is no reference. */
type Exclusion = "otherDefinition" | "otherLanguage" | "comment";

/** What an occurrence turned out to be. */
export type Verdict = Omit<Reference, "path" | "line" | "name"> | Exclusion;

export interface RuledOut {
  path: string;
  line: number;
  why: Exclusion;
}
