/** Answers each aspect of an object. */
import { nameOf } from "../../../workspace/paths.ts";
import type { Declared, Excerpt, ParsedRepository, Referral, Report } from "../../platform.ts";
import type { Kind } from "../kinds.ts";
import { Label } from "../metadata/labels.ts";
import { homeOf } from "../modules.ts";
import { type Aspect, FORM_WORD, INTERCEPT_WORD, MEMBER_WORDS, TYPE_WORD } from "./aspects.ts";
import { declaredIn, excerptOf, filesBelow, filesOf, handlersOf, isFormFile } from "./project.ts";
import { endOfMatch, type Word } from "./subject.ts";

export interface Question {
  /** The full name of the object. */
  name: string;
  kind: Kind;
  /** Its description, and then those in the extensions that adopt it. */
  objects: Declared[];
  aspects: Aspect[];
  /** The words other than the object's name and kind. */
  words: Word[];
  /** Those of `words` that are neither a cue, a kind nor a filler. */
  unknown: Word[];
  /** The other kinds that the question names, as in "which reports read X". */
  otherKinds: Kind[];
}

type Answer = Report | Referral | undefined;

function says({ words }: Question, pattern: RegExp): boolean {
  return words.some(({ lower }) => pattern.test(lower));
}

function reportOf(excerpts: Excerpt[], ifEmpty: string): Report {
  return { excerpts, notes: excerpts.length > 0 ? [] : [ifEmpty] };
}

/** The references with these labels, or with any. */
function references({ name, otherKinds }: Question, labels: string[], fromKinds = otherKinds): Referral {
  const hasLabel = (label = "") => labels.length === 0 || labels.some((wanted) => label.startsWith(wanted));
  const isFromKind = (path: string) => fromKinds.length === 0 || fromKinds.includes(homeOf(path)?.kind as Kind);
  return { operation: "refs", name, isWanted: ({ path, label }) => hasLabel(label) && isFromKind(path) };
}

/** The lines of the object's own description that name other objects with this label. */
function ownLinks({ objects }: Question, label: string): Excerpt[] {
  return objects.flatMap(({ path, outline: { links = [] } }) =>
    links.filter((link) => link.label === label)
      .map(({ line }): Excerpt => ({ path, startLine: line, symbol: "", reason: "", shows: "line" }))
  );
}

/** One digest for each sort of member that is asked for. */
function members(question: Question): Answer {
  const nouns = new Set(MEMBER_WORDS.flatMap(([pattern, nouns]) => says(question, pattern) ? nouns : []));
  const excerpts = question.objects.flatMap(({ path, outline, definition: { symbol, adopted } }) =>
    [...nouns].flatMap((noun): Excerpt[] => {
      const own = outline.definitions.filter((one) => one.parent === 0 && one.noun === noun);
      const reason = `${noun}s${adopted ? " that an extension adds" : ""}`;
      if (own.length === 0) return [];
      return [{ path, startLine: own[0]!.startLine, endLine: own.at(-1)!.endLine, symbol, reason, shows: "body" }];
    })
  );
  return excerpts.length > 0 ? { excerpts, notes: [] } : { operation: "def", name: question.name };
}

/** The forms that the question names or, if it names none, the object's main form. */
function formsMeant(repo: ParsedRepository, question: Question): { forms: string[]; isNamed: boolean } {
  const { objects, words, kind } = question;
  const all = objects.flatMap(({ path }) => filesBelow(repo, path)).filter(isFormFile);
  const nameOfForm = (path: string) => homeOf(path)?.rest[1] ?? "";
  const isNamed = (path: string) => words.some((_, i) => endOfMatch(words, i, repo.stemsOf(nameOfForm(path))));
  const named = all.filter((path) => isNamed(path) && !/^(?:Форма|Form)$/.test(nameOfForm(path)));
  if (named.length > 0 || kind.english === "CommonForm") {
    return { forms: named.length > 0 ? named : all, isNamed: true };
  }
  const main = /<default(?:Object|Record)?Form>[^<]*\.([^.<]+)</i.exec(repo.source(objects[0]!.path).text)?.[1];
  const mainForms = all.filter((path) => nameOfForm(path) === main);
  return { forms: mainForms.length > 0 ? mainForms : all, isNamed: false };
}

/** Each binding, with the line of its procedure. With `withBodies`, the procedures follow. */
async function bindings(repo: ParsedRepository, paths: string[], withBodies: boolean): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  const bodies: Excerpt[] = [];
  for (const binding of await declaredIn(repo, paths, ({ handler }) => handler)) {
    const handlers = await handlersOf(repo, binding);
    const [first] = handlers;
    const reason = first ? `${nameOf(first.path)}:${first.definition.nameLine}` : "no such procedure here";
    const excerpt = { ...excerptOf(binding, reason, "line"), symbol: "" };
    // The binding of a job or a subscription is its whole file, of which one line names the procedure.
    const line = binding.definition.handlerLine;
    excerpts.push(line ? { ...excerpt, startLine: line, endLine: line } : excerpt);
    if (withBodies) bodies.push(...handlers.map((one) => excerptOf(one, `run by ${binding.definition.name}`, "body")));
  }
  return [...excerpts, ...bodies];
}

/** The procedures of the object's own modules whose names match. */
async function procedures(repo: ParsedRepository, { objects }: Question, names: RegExp): Promise<Declared[]> {
  const modules = objects.flatMap((object) => filesOf(repo, object)).map(({ path }) => path);
  return await declaredIn(repo, modules, ({ name, intercepts }) => names.test(intercepts?.name ?? name));
}

const OBJECT_EVENTS =
  /^(?:(?:При|Перед|Обработка)\p{Lu}|(?:On|Before)[A-Z]|(?:Undo)?Posting$|Filling$|\w+Processing$)/u;

async function events(repo: ParsedRepository, question: Question): Promise<Answer> {
  const { forms, isNamed } = formsMeant(repo, question);
  const ofForms = await bindings(repo, forms, false);
  if (isNamed || says(question, FORM_WORD)) return reportOf(ofForms, `no form of ${question.name} binds a handler`);
  const own = (await procedures(repo, question, OBJECT_EVENTS)).map((one) => excerptOf(one, "handler", "nothing"));
  return reportOf([...own, ...ofForms], `${question.name} has no handler`);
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
  const isIdentifier = unknown.length === 1 && unknown[0]!.stems.length > 1;
  if (!member && !isIdentifier) return undefined;
  const symbol = member?.symbol ?? `${name}.${unknown[0]!.text}`;
  if (says(question, INTERCEPT_WORD)) return { operation: "subtypes", name: symbol };
  if (says(question, /^(?:вызыва|вызов|call)/)) {
    return { operation: says(question, /^что$/) ? "callees" : "callers", name: symbol };
  }
  const asksForUses = ["uses", "movements", "queries"].includes(aspects[0]!);
  return { operation: asksForUses ? "refs" : "def", name: symbol };
}

export async function answerAbout(repo: ParsedRepository, question: Question): Promise<Answer> {
  const { name, kind, objects, aspects: [aspect], unknown } = question;
  if (unknown.length > 0) {
    const namesForm = aspect === "events" && formsMeant(repo, question).isNamed;
    const referral = namesForm ? undefined : aboutMember(repo, question);
    // One odd word may be a verb that is not listed, but only beside a cue that leaves no doubt.
    const isClear = unknown.length === 1 && ["subscriptions", "rights", "subsystems", "basis"].includes(aspect!);
    if (referral || !(namesForm || isClear)) return referral;
  }
  const whole: Referral = { operation: "def", name };
  const runsCode = objects[0]!.outline.definitions.some(({ handler }) => handler);
  if (runsCode && (aspect === "callers" || aspect === "events" || (!aspect && says(question, /^дела|^do$/)))) {
    return { excerpts: await bindings(repo, objects.map(({ path }) => path), true), notes: [] };
  }
  switch (aspect) {
    case "subscriptions":
      return kind.english === "EventSubscription" ? whole : references(question, [Label.SUBSCRIPTION], []);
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
      return says(question, /^(?:вызыва|вызов|call)/) ? references(question, []) : undefined;
    case "uses":
    case "members": {
      const asksForHolders = says(question, TYPE_WORD) || (aspect === "uses" && question.aspects.includes("members"));
      const asksForOwn = aspect === "members" && (says(question, /^у$/) || !asksForHolders);
      return asksForOwn ? members(question) : references(question, asksForHolders ? ["type of"] : []);
    }
    default:
      if (question.otherKinds.length === 0 || kind.english === "Subsystem") return whole;
      return kind.english === "Document" && question.otherKinds.every(({ english }) => /Register$/.test(english))
        ? movements(repo, question)
        : references(question, []);
  }
}
