/**
 * Answers a question about an object or an extension. It must name its subject, and have hardly a word that is not
 * understood here, since "where is stock checked when X is posted" is better left to the ranked search.
 */
import { sortedBy } from "../../../workspace/lists.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { counted } from "../../../workspace/text.ts";
import type { ParsedRepository, Referral, Report } from "../../platform.ts";
import { fullName, type Kind } from "../kinds.ts";
import { homeOf } from "../modules.ts";
import { answerAbout } from "./answers.ts";
import { type Aspect, ASPECTS, CALL_WORD, FILLERS, FORM_WORD, INTERCEPT_WORD } from "./aspects.ts";
import { changesBy } from "./extensions.ts";
import { followFrames } from "./frames.ts";
import { overview } from "./overview.ts";
import { declaredIn, entriesOf, excerptOf, type Project, projectsOf } from "./project.ts";
import {
  endOfMatch,
  findKinds,
  findObject,
  findTerm,
  hasWord,
  type KindMention,
  type Span,
  type Word,
  wordsOf,
} from "./subject.ts";

const MAX_QUESTION_CHARS = 300;
const MAX_LISTED = 200;
const EXTENSION_WORD = /^(?:расширени\p{L}*|extensions?)$/u;

function outside(words: Word[], spans: (Span | undefined)[]): Word[] {
  return words.filter((_, i) => !spans.some((span) => span && span.start <= i && i < span.end));
}

function aspectsOf(words: Word[]): Aspect[] {
  return (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => hasWord(words, ASPECTS[aspect]));
}

function unexplained(words: Word[]): Word[] {
  return words.filter((word) => !FILLERS.test(word.lower) && aspectsOf([word]).length === 0);
}

/** The extension that the question names, by its name or its synonym. */
function findExtension(repo: ParsedRepository, words: Word[], projects: Project[]): (Span & Project) | undefined {
  const mentions = projects.filter(({ isExtension }) => isExtension).flatMap((project) =>
    [project.definition.name, ...project.definition.titles ?? []].flatMap((name) =>
      words.flatMap(({ text }, start) => {
        const isMarked = EXTENSION_WORD.test(words[start - 1]?.lower ?? "") || text === name;
        const end = isMarked ? endOfMatch(words, start, repo.stemsOf(name)) : undefined;
        return end ? [{ ...project, start, end }] : [];
      })
    )
  );
  return sortedBy(mentions, ({ start, end }) => start - end)[0];
}

/** What a question about extensions asks for first, if not for their interceptors. */
function leadingChanges(words: Word[]): "members" | "objects" | undefined {
  if (hasWord(words, INTERCEPT_WORD)) return undefined;
  if (hasWord(words, /^(?:объект|собственн|object|own)/)) return "objects";
  return aspectsOf(words).includes("members") || hasWord(words, /^(?:добав|add)/) ? "members" : undefined;
}

/** "Кто вызывает записать в журнал": the words after the cue may be the name of a procedure. */
async function aboutSpelledName(repo: ParsedRepository, words: Word[]): Promise<Referral | undefined> {
  const at = words.findIndex(({ lower }) => CALL_WORD.test(lower) || INTERCEPT_WORD.test(lower));
  const rest = words.slice(at + 1).filter(({ lower }, i) => i > 0 || !/^(?:процедур|функци|метод)/.test(lower));
  if (at < 0 || rest.length < 2 || rest.some(({ followsDot }) => followsDot)) return undefined;
  const joined = rest.map(({ lower }) => lower).join("");
  const homes = repo.filesMatching(joined, new RegExp(String.raw`(?:процедура|функция)\s+${joined}\s*\(`, "i"));
  const [found] = await declaredIn(repo, homes.slice(0, 1), ({ name }) => name.toLowerCase() === joined);
  if (!found) return undefined;
  const calls = words[at - 1]?.lower === "что" ? "callees" : "callers";
  return { operation: INTERCEPT_WORD.test(words[at]!.lower) ? "subtypes" : calls, name: found.definition.name };
}

async function listKinds(repo: ParsedRepository, kinds: Kind[]): Promise<Report> {
  const paths = entriesOf(repo).filter(({ kind }) => kinds.includes(kind)).map(({ path }) => path);
  const objects = await declaredIn(repo, paths.slice(0, MAX_LISTED), ({ parent, adopted }) => parent < 0 && !adopted);
  const excerpts = objects.map((one) => ({ ...excerptOf(one, "", "line"), symbol: "" }));
  const rest = paths.length - MAX_LISTED;
  return { excerpts, notes: rest > 0 ? [`${counted(rest, "more object")} of this kind`] : [] };
}

/** Answers a question that names no object: about an extension, about all of them, or about a whole kind. */
async function answerInGeneral(
  repo: ParsedRepository,
  words: Word[],
  kinds: KindMention[],
  projects: Project[],
  named?: Span & Project,
): Promise<Report | Referral | undefined> {
  const rest = outside(words, [named, ...kinds]);
  const unknown = unexplained(rest);
  const extensions = projects.filter(({ isExtension }) => isExtension);
  const at = words.findIndex(({ lower }) => EXTENSION_WORD.test(lower));
  const asksForForms = hasWord(words, FORM_WORD);
  const wanted = asksForForms
    ? { isWanted: (path: string) => path.includes("Forms/") }
    : { leading: leadingChanges(words) };
  if (named) {
    const extension = projects.filter(({ path }) => path === named.path);
    return unknown.length === 0 ? changesBy(repo, projects, extension, wanted) : undefined;
  }
  const cue = words.findIndex(({ lower }) => INTERCEPT_WORD.test(lower));
  const intercepted = cue < 0 || cue + 1 === at ? undefined : unknown.find((word) => words.indexOf(word) > cue);
  const isBareName = intercepted && intercepted.stems.length > 1 && !words.some(({ followsDot }) => followsDot);
  if (isBareName && words.indexOf(intercepted) !== at + 1) return { operation: "subtypes", name: intercepted.text };
  if (at >= 0 && unknown.length === 0) {
    if (extensions.length === 0) return { excerpts: [], notes: ["this work dir holds no extension"] };
    const changes = await changesBy(repo, projects, extensions, wanted);
    const listed = extensions.map((one) => excerptOf(one, "extension", "line"));
    const asksForChanges = rest.some(({ lower }) =>
      /^(?:что|what)$/.test(lower) || INTERCEPT_WORD.test(lower) || leadingChanges(rest)
    );
    return { ...changes, excerpts: asksForChanges ? changes.excerpts : [...listed, ...changes.excerpts] };
  }
  // With several work dirs, each gets the question, and all but one lack the extension.
  if (at >= 0 && unknown[0] === words[at + 1] && unknown.length === 1 && /^\p{Lu}/u.test(unknown[0]!.text)) {
    const known = extensions.map(({ definition }) => definition.name).join(", ");
    return { excerpts: [], notes: [`no extension ${unknown[0]!.text} in this work dir${known && `, only ${known}`}`] };
  }
  const isAboutWhole = kinds.length === 0 && hasWord(words, /^(?:конфигураци|configuration$)/);
  if (isAboutWhole && unknown.length === 0 && aspectsOf(rest).length === 0) return overview(repo, "");
  const [first] = kinds;
  const isOneKind = first && kinds.every(({ end }) => end <= first.end);
  const asksForList = hasWord(words, /^(?:какие|список|перечисли|все|сколько|list|which|all)$/);
  const isPlain = unknown.length === 0 && aspectsOf(rest).length === 0;
  return isOneKind && asksForList && isPlain ? listKinds(repo, first.kinds) : undefined;
}

export async function answer(repo: ParsedRepository, question: string): Promise<Report | Referral | undefined> {
  const frames = await followFrames(repo, question);
  if (frames || question.length > MAX_QUESTION_CHARS) return frames;
  const words = wordsOf(repo, question);
  const spelled = await aboutSpelledName(repo, words);
  if (spelled) return spelled;
  const mentionsExtensions = aspectsOf(words).includes("extensions");
  const projects = mentionsExtensions || words.length < 6 ? await projectsOf(repo) : [];
  const extension = findExtension(repo, words, projects);
  const allKinds = findKinds(repo, words);
  const object = await findObject(repo, words, allKinds) ?? await findTerm(repo, words);
  if (!object || object.start === extension?.start) return answerInGeneral(repo, words, allKinds, projects, extension);
  // A longer name, such as `Справочники.X.Процедура`, is read like any other name in code.
  if (words[object.end]?.followsDot) return undefined;

  const { entry, kindMention } = object;
  const named = [object, kindMention, extension];
  const otherKinds = allKinds.filter(({ start }) => outside(words, named).includes(words[start]!));
  const rest = outside(words, named);
  const aspects = aspectsOf(rest);
  const unknown = unexplained(outside(words, [...named, ...otherKinds]));
  if (
    !kindMention && !object.isTerm && entry.kind.english !== "CommonForm" &&
    (aspects.length === 0 || aspects[0] === "callers")
  ) return undefined;
  if (aspects[0] === "extensions" && unknown.length === 0) {
    const extensions = projects.filter((one) => one.isExtension && (!extension || one.path === extension.path));
    const isOfObject = (path: string) => homeOf(path)?.kind === entry.kind && homeOf(path)?.name === entry.name;
    return changesBy(repo, projects, extensions, { isWanted: isOfObject, leading: leadingChanges(rest) });
  }
  const paths = entriesOf(repo).filter(({ kind, name }) => kind === entry.kind && name === entry.name)
    .map(({ path }) => path).filter((path) => !extension || isWithin(path, extension.root));
  const objects = sortedBy(await declaredIn(repo, paths), ({ definition }) => !!definition.adopted);
  if (objects.length === 0) return undefined;
  const name = fullName(entry.kind, entry.name);
  const kinds = otherKinds.flatMap((mention) => mention.kinds);
  return answerAbout(repo, { name, kind: entry.kind, objects, aspects, words: rest, unknown, otherKinds: kinds });
}
