/** Reads a short question as one of the forms that have an exact answer. */
import { CODE_KIND, expanded, type FormRoute, WORDINGS } from "./form_patterns.ts";

export interface Intent {
  route: FormRoute;
  /** The name, path or module asked about. Empty if there is none. */
  subject: string;
  /** Where a trace ends, the lines to read, or the verb that says which uses are wanted. */
  target?: string;
  /** The file, folder or class that the question puts the subject in. */
  place?: string;
  /** The question calls the subject a function or the like, or spells it as code. A plain word may be a topic. */
  isCode: boolean;
}

/** Longer questions say more than a form can hold. The bound also limits the patterns' work. */
const MAX_FORM_CHARS = 240;
const MAX_FORM_WORDS = 18;
const OPENING =
  /^(?:(?:please|(?:can|could) you|help me|i (?:want|need) to|(?:show|give|tell)(?: me)?|find|list|locate|search for|look up|what are|all(?: of)?|every|the) )+/i;
const CLOSING = / (?:(?:in|across) (?:this|the) (?:repo|repository|project|code ?base|code)|here|anywhere|please)$/i;
/** Words that can fill a slot but name nothing. */
const NO_NAME = /^(?:it|this|that|these|them|the|an?|all|is|are|of|for|in|to|what|where|how|patterns?|usages?)$/i;
const CODE_SPELLING = /[_./\\:#($`@]/;
const NAMES_A_KIND = new RegExp(`\\b${CODE_KIND}\\b`, "i");

/** A name without the quotes, parentheses and punctuation around it. */
export function bareSubject(written: string): string {
  return written.replace(/^[`"'<]+|[`"'>,;:]+$/g, "").replace(/(?<=.)\([^()]*\)$/, "").replace(/^@(?=[\w.]+$)/, "");
}

export function looksLikeCode(written: string): boolean {
  return CODE_SPELLING.test(written) || written !== written.toLowerCase();
}

function formOf(route: FormRoute, question: string, groups: Record<string, string | undefined>): Intent | undefined {
  const { subject = "", target, place } = groups;
  if ([subject, target, place].some((word) => word && NO_NAME.test(word))) return undefined;
  return {
    route,
    subject: bareSubject(subject),
    ...(target && { target: bareSubject(target) }),
    ...(place && { place: bareSubject(place) }),
    isCode: looksLikeCode(subject) || NAMES_A_KIND.test(question.replace(subject, "")),
  };
}

const expressions = new Map<string, RegExp>();

/** Compiling a pattern costs more than matching it, so each is compiled when first needed, and once. */
function expressionOf(pattern: string): RegExp {
  if (!expressions.has(pattern)) expressions.set(pattern, new RegExp(expanded(pattern), "i"));
  return expressions.get(pattern)!;
}

export function readForm(query: string): Intent | undefined {
  if (query.length > MAX_FORM_CHARS || query.includes("\n")) return undefined;
  const question = query.replace(/\s+/g, " ").replace(/(?<=[\p{L}\w])\([^()]*[ ,][^()]*\)/u, "()").replace(
    /[?!.; ]+$/,
    "",
  )
    .replace(OPENING, "").replace(CLOSING, "");
  const words = question.toLowerCase().split(" ");
  if (words.length > MAX_FORM_WORDS) return undefined;
  const spaced = ` ${words.join(" ").replaceAll("*", " *")}`;
  for (const { route, cues, patterns } of WORDINGS) {
    if (!cues.split(" ").some((cue) => spaced.includes(` ${cue}`))) continue;
    for (const pattern of patterns) {
      const match = expressionOf(pattern).exec(question);
      const form = match && formOf(route, question, match.groups ?? {});
      if (form && (!pattern.startsWith("!") || looksLikeCode(match.groups!.subject!))) return form;
    }
  }
}
