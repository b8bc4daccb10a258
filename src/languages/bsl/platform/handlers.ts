/** Answers questions about the procedures that the platform calls for an object and its forms. */
import { sortedBy } from "../../../workspace/lists.ts";
import { nameOf } from "../../../workspace/paths.ts";
import type { Declared, Excerpt, ParsedRepository, Report } from "../../platform.ts";
import { homeOf } from "../modules.ts";
import { FORM_WORD } from "./aspects.ts";
import { declaredIn, excerptOf, filesBelow, filesOf, handlersOf, isFormFile } from "./project.ts";
import { type Answer, type Question, reportOf, says } from "./question.ts";
import { endOfMatch } from "./subject.ts";

/** The forms that the question names or, if it names none, the object's main form. */
export function formsMeant(repo: ParsedRepository, question: Question): { forms: string[]; isNamed: boolean } {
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

export function boundIn(repo: ParsedRepository, paths: string[]): Promise<Declared[]> {
  return declaredIn(repo, paths, ({ handler }) => handler);
}

/** Each binding, with the line of its procedure. With `withBodies`, the procedures follow. */
export async function bindings(repo: ParsedRepository, bound: Declared[], withBodies: boolean): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  const bodies: Excerpt[] = [];
  for (const binding of bound) {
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
export async function procedures(repo: ParsedRepository, { objects }: Question, names: RegExp): Promise<Declared[]> {
  const modules = objects.flatMap((object) => filesOf(repo, object)).map(({ path }) => path);
  return await declaredIn(repo, modules, ({ name, intercepts }) => names.test(intercepts?.name ?? name));
}

const OBJECT_EVENTS =
  /^(?:(?:При|Перед|Обработка)\p{Lu}|(?:On|Before)[A-Z]|(?:Undo)?Posting$|Filling$|\w+Processing$)/u;

export async function events(repo: ParsedRepository, question: Question): Promise<Answer> {
  const { forms, isNamed } = formsMeant(repo, question);
  const ofForms = await bindings(repo, await boundIn(repo, forms), false);
  if (isNamed || says(question, FORM_WORD)) return reportOf(ofForms, `no form of ${question.name} binds a handler`);
  const own = (await procedures(repo, question, OBJECT_EVENTS)).map((one) => excerptOf(one, "handler", "nothing"));
  return reportOf([...own, ...ofForms], `${question.name} has no handler`);
}

/** The words in the names of events that a question need not repeat. */
const UNSAID = "при на сервере обработка on at server processing";

/**
 * The handlers of the one event, field or command that the question spells out, as in "when X is written" or "when field
 * Y changes". Undefined if it spells none, or says more than that.
 */
export async function oneEvent(repo: ParsedRepository, question: Question): Promise<Report | undefined> {
  const unsaid = new Set(repo.stemsOf(UNSAID));
  const said = new Set([...question.words.flatMap(({ stems }) => stems), ...unsaid]);
  const isMeant = (name: string): boolean => {
    const stems = repo.stemsOf(name);
    return stems.every((stem) => said.has(stem)) && stems.some((stem) => !unsaid.has(stem)) &&
      question.unknown.every((word) => word.stems.every((stem) => stems.includes(stem)));
  };
  const own = says(question, FORM_WORD) ? [] : await procedures(repo, question, OBJECT_EVENTS);
  const ofObject = own.filter(({ definition: { name, intercepts } }) => isMeant(intercepts?.name ?? name));
  if (ofObject.length > 0) return { excerpts: ofObject.map((one) => excerptOf(one, "handler", "body")), notes: [] };
  const bound = (await boundIn(repo, formsMeant(repo, question).forms))
    .filter(({ outline, definition }) => isMeant(definition.symbol.slice(outline.definitions[0]!.symbol.length)));
  // The reader wants the code, so the bindings come after it.
  const excerpts = sortedBy(await bindings(repo, bound, true), ({ shows }) => shows !== "body");
  return bound.length > 0 ? { excerpts, notes: [] } : undefined;
}

/** The events of an object that a question may mean, by the words for them. */
const SUBSCRIBED_EVENTS: [word: RegExp, event: RegExp][] = [
  [/^(?:запис|writ)/, /Write/],
  [/^(?:провед|провод|post)/, /Posting|Write/],
  [/^(?:удал|delet)/, /Delete/],
  [/^(?:заполн|fill)/, /Fill/],
  [/^(?:копир|cop)/, /Copy/],
];

/** A test for the files of subscriptions to the events that the question speaks of. If it names none, all pass. */
export function subscribesToEventOf(repo: ParsedRepository, question: Question): (path: string) => boolean {
  const wanted = SUBSCRIBED_EVENTS.filter(([word]) => says(question, word));
  const eventOf = (path: string) => /<event>(\w+)/i.exec(repo.source(path).text)?.[1] ?? "";
  return (path) => wanted.length === 0 || wanted.some(([, event]) => event.test(eventOf(path)));
}
