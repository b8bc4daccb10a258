/** Answers each aspect of an object. */
import { pathsOf } from "../../../workspace/paths.ts";
import type { Excerpt, ParsedRepository, Referral } from "../../platform.ts";
import type { Kind } from "../kinds.ts";
import { Label } from "../metadata/labels.ts";
import { homeOf } from "../modules.ts";
import { CALL_WORD, FORM_WORD, INTERCEPT_WORD, MEMBER_WORDS, TYPE_WORD } from "./aspects.ts";
import { bindings, boundIn, events, formsMeant, oneEvent, procedures, subscribesToEventOf } from "./handlers.ts";
import { declaredIn, excerptOf, filesOf } from "./project.ts";
import { type Answer, type Question, reportOf, says } from "./question.ts";
import { endOfMatch } from "./subject.ts";

/** The references with these labels, or with any. */
function references({ name, otherKinds }: Question, labels: string[], fromKinds = otherKinds): Referral {
  const hasLabel = (label: string) => labels.length === 0 || labels.some((wanted) => label.startsWith(wanted));
  const isFromKind = (path: string) => fromKinds.length === 0 || fromKinds.includes(homeOf(path)?.kind as Kind);
  return {
    operation: "refs",
    name,
    isWanted: ({ path, label }) => label !== undefined && hasLabel(label) && isFromKind(path),
  };
}

/** The lines of the object's own description that name other objects with this label. */
function ownLinks({ objects }: Question, label: string): Excerpt[] {
  return objects.flatMap(({ path, outline: { links = [] } }) =>
    links.filter((link) => link.label === label)
      .map(({ line }): Excerpt => ({ path, startLine: line, symbol: "", reason: "", shows: "line" }))
  );
}

/** One digest for each sort of member that is asked for. */
function members(repo: ParsedRepository, question: Question): Answer {
  const nouns = new Set(MEMBER_WORDS.flatMap(([pattern, nouns]) => says(question, pattern) ? nouns : []));
  const excerpts = question.objects.flatMap(({ path, outline, definition: { symbol, adopted } }) =>
    [...nouns].flatMap((noun): Excerpt[] => {
      const own = outline.definitions.filter((one) => one.parent === 0 && one.noun === noun);
      const reason = `${noun}s${adopted ? " that an extension adds" : ""}`;
      if (own.length === 0) return [];
      return [{ path, startLine: own[0]!.startLine, endLine: own.at(-1)!.endLine, symbol, reason, shows: "body" }];
    })
  );
  // Designer keeps predefined items in a file of their own.
  const files = nouns.has("predefined item") ? question.objects.flatMap((object) => filesOf(repo, object)) : [];
  excerpts.push(...files.filter(({ path }) => path.endsWith("/Predefined.xml")));
  return excerpts.length > 0 ? { excerpts, notes: [] } : { operation: "def", name: question.name };
}

async function movements(repo: ParsedRepository, question: Question): Promise<Answer> {
  if (question.kind.english !== "Document") return references(question, [Label.POSTS, Label.WRITES, Label.CREATES]);
  const registers = ownLinks(question, Label.POSTS);
  const code = (await procedures(repo, question, /^(?:ОбработкаПроведения|Posting)$/i))
    .map((one) => excerptOf(one, "posts the document", "body"));
  const asksForRegisters = says(question, /^(?:движени|двига|регистр|regist|movement)/);
  return reportOf(
    asksForRegisters ? [...registers, ...code] : [...code, ...registers],
    `${question.name} posts to no register`,
  );
}

/** A question that names a member or a procedure of the object is about that. */
function aboutMember(repo: ParsedRepository, question: Question): Referral | undefined {
  const { unknown, words, objects, aspects, name } = question;
  const start = words.indexOf(unknown[0]!);
  const isSpelled = (text: string) =>
    (endOfMatch(words, start, repo.stemsOf(text)) ?? 0) > words.indexOf(unknown.at(-1)!);
  const member = objects.flatMap(({ outline }) => outline.definitions)
    .find((one) => one.parent >= 0 && [one.name, ...one.titles ?? []].some(isSpelled));
  const form = objects.flatMap(({ outline }) => outline.definitions)
    .find((one) => one.noun === "form" && unknown.some(({ text }) => text === one.name));
  const [procedure, ...others] = unknown.filter(({ text }) => text !== form?.name);
  const isIdentifier = procedure !== undefined && procedure.stems.length > 1 && others.length === 0;
  if (!member && !isIdentifier) return undefined;
  const symbol = member?.symbol ?? `${form?.symbol ?? name}.${procedure!.text}`;
  if (says(question, INTERCEPT_WORD)) return { operation: "subtypes", name: symbol };
  if (says(question, CALL_WORD)) {
    return { operation: says(question, /^что$/) ? "callees" : "callers", name: symbol };
  }
  const asksForUses = ["uses", "movements", "queries"].includes(aspects[0]!);
  if (!asksForUses) return { operation: "def", name: symbol };
  // The object's own description and the roles name all of its members, which tells nothing of their use.
  const isUse = (path: string) =>
    !objects.some((object) => object.path === path) && homeOf(path)?.kind.english !== "Role";
  return { operation: "refs", name: symbol, isWanted: ({ path }) => isUse(path) };
}

const VERB = /(?:[еюяи]т|тся)$/;
/** Objects of these kinds hold little logic, so "where is X checked" or "opened" asks for the places that name X. */
const ONLY_USED = /^(?:FunctionalOption|Constant|SessionParameter|Role|Enum|CommonForm|CommonTemplate)$/;

export async function answerAbout(repo: ParsedRepository, question: Question): Promise<Answer> {
  const { name, kind, objects, aspects: [aspect], unknown } = question;
  const asksWhen = says(question, /^(?:при|перед|после|on|when|before|after|кнопк.*|команд.|нажат.*)$/);
  const ofEvent = asksWhen && aspect !== "extensions" && aspect !== "subscriptions" &&
    !says(question, /^(?:движени|регистр)/) &&
    await oneEvent(repo, question);
  if (ofEvent) return ofEvent;
  if (unknown.length > 0) {
    const namesForm = (aspect === "events" || aspect === "members") && formsMeant(repo, question).isNamed;
    const referral = namesForm && unknown.length < 2 ? undefined : aboutMember(repo, question);
    // One odd word may be a verb that is not listed, but only beside a cue that leaves no doubt.
    const isClear = unknown.length === 1 && ["subscriptions", "rights", "subsystems", "basis"].includes(aspect!);
    const isOneVerb = unknown.length === 1 && VERB.test(unknown[0]!.lower);
    const asksForUsers = isOneVerb && (question.otherKinds.length > 0 || ONLY_USED.test(kind.english));
    if (!referral && asksForUsers && !aspect) return references(question, []);
    if (referral || !(namesForm || isClear || asksForUsers)) return referral;
  }
  const whole: Referral = { operation: "def", name };
  const runsCode = objects[0]!.outline.definitions.some(({ handler }) => handler);
  if (runsCode && (aspect === "callers" || aspect === "events" || (!aspect && says(question, /^дела|^do$/)))) {
    return { excerpts: await bindings(repo, await boundIn(repo, pathsOf(objects)), true), notes: [] };
  }
  switch (aspect) {
    case "subscriptions": {
      if (kind.english === "EventSubscription") return whole;
      const all = references(question, [Label.SUBSCRIPTION], []);
      const isForEvent = subscribesToEventOf(repo, question);
      return { ...all, isWanted: (usage) => all.isWanted!(usage) && isForEvent(usage.path) };
    }
    case "rights":
      if (kind.english !== "Role") return references(question, [Label.RIGHT], []);
      return reportOf(objects.flatMap((role) => filesOf(repo, role)), `${name} has no file of rights`);
    case "subsystems":
      return kind.english === "Subsystem" ? whole : references(question, [Label.SUBSYSTEM], []);
    case "basis": {
      const asksForOwn = says(question, /^(?:чего|каких|какого)$/) && ownLinks(question, Label.BASED_ON).length > 0;
      return asksForOwn
        ? { excerpts: ownLinks(question, Label.BASED_ON), notes: [] }
        : references(question, [Label.BASED_ON]);
    }
    case "events":
      return events(repo, question);
    case "movements":
      return movements(repo, question);
    case "queries":
      return references(question, [Label.READS]);
    case "callers":
      if (says(question, CALL_WORD)) return references(question, []);
      return reportOf(
        (await procedures(repo, question, /./)).map((one) => excerptOf(one, "", "nothing")),
        `the modules of ${name} define nothing`,
      );
    case "uses":
    case "members": {
      if (aspect === "members" && says(question, FORM_WORD) && says(question, /^(?:реквизит|attribute)/)) {
        const attributes = await declaredIn(
          repo,
          formsMeant(repo, question).forms,
          ({ noun }) => noun === "form attribute",
        );
        const excerpts = attributes.map((one) => ({ ...excerptOf(one, "", "line"), symbol: "" }));
        return reportOf(excerpts, `no form of ${name} has attributes`);
      }
      const asksForHolders = says(question, TYPE_WORD) || (aspect === "uses" && question.aspects.includes("members"));
      const asksForOwn = aspect === "members" && (says(question, /^у$/) || !asksForHolders);
      return asksForOwn ? members(repo, question) : references(question, asksForHolders ? ["type of"] : []);
    }
    default:
      if (question.otherKinds.length === 0 || kind.english === "Subsystem") return whole;
      return kind.english === "Document" && question.otherKinds.every(({ english }) => /Register$/.test(english))
        ? movements(repo, question)
        : references(question, []);
  }
}
