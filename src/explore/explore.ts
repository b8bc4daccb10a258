/** Answers each part of a question by its route, and otherwise, or if that finds nothing, by the ranked search. */
import type { Snapshot } from "../index/snapshot.ts";
import { platformsIn } from "../resolve/platform.ts";
import { type Answer, type Findings, type QueryType, uncitedIn } from "../result/answer.ts";
import { wordNotes } from "../result/notes.ts";
import { firstOfEach, mapInTurn } from "../workspace/lists.ts";
import { memoized } from "../workspace/memory.ts";
import { isInScope, keptTo } from "../workspace/scope.ts";
import { readFailure } from "./question/failure.ts";
import { forcedIntents } from "./question/forced.ts";
import type { Intent } from "./question/intent.ts";
import { discoverQueryType, type Question, readQuestion } from "./question/question.ts";
import { requestIn, withoutRepeatedRequests } from "./question/request.ts";
import type { Lookup } from "./question/words.ts";
import type { Routed, RouteOptions } from "./routes/route.ts";
import { pathsNamed, scopeOf } from "./scope.ts";

export interface ExploreOptions extends Omit<RouteOptions, "scope"> {
  type?: QueryType;
  verbose?: boolean;
  path?: string | string[];
}

type Options = ExploreOptions & RouteOptions;

/** Words that ask for every place, which the ranked search cannot promise. */
const ASKS_FOR_ALL = /^(?:\S+ ){0,3}(?:all|every|everywhere|everything|все) /i;
/** Each part of a question is sure of one result for this many tokens of its share of the budget. */
const TOKENS_PER_LEADING_RESULT = 60;

function lookupIn(snapshot: Snapshot): Lookup {
  const isDeclared = memoized((name: string) => snapshot.mentions(name).some(({ looksDeclared }) => looksDeclared));
  return {
    declares: (written) => isDeclared(written.split(/\.|::|#/).at(-1) || written),
    paths: (written) => pathsNamed(snapshot, written),
  };
}

function isAnswer(found: Routed | undefined): found is Routed {
  return found !== undefined && (found.results.length > 0 || found.isFinal === true);
}

/** The start of every part's answer, and then their tails, so that no long list crowds out the next part. */
function joinParts(parts: Findings[], { maxResults, maxTokens }: RouteOptions): Findings {
  if (parts.length === 1) return parts[0]!;
  const share = Math.ceil(Math.min(maxResults, maxTokens / TOKENS_PER_LEADING_RESULT) / parts.length);
  const all = [
    ...parts.flatMap(({ results }) => results.slice(0, share)),
    ...parts.flatMap(({ results }) => results.slice(share)),
  ];
  const results = firstOfEach(all, ({ file }) => file);
  return { results, total: results.length + uncitedIn(parts), notes: parts.flatMap(({ notes }) => notes) };
}

/** The line that raised a pasted error, and the frames of its traceback. */
async function findOrigin(
  snapshot: Snapshot,
  { text, topic }: Question,
  { scope }: Options,
): Promise<Findings | undefined> {
  // A message may itself end in what looks like a place.
  const failure = readFailure(text) ?? (topic === text ? undefined : readFailure(topic));
  if (!failure) return undefined;
  const origin = await (await import("./routes/raised.ts")).raised(snapshot, failure);
  return { ...origin, results: keptTo(scope, origin.results) };
}

/** The handler of an HTTP request that the question holds, and the calls below it. */
async function findHandler(snapshot: Snapshot, question: Question, options: Options): Promise<Findings | undefined> {
  const written = options.type ? undefined : requestIn(question.text, question.isReport);
  if (written === undefined) return undefined;
  const [{ explainRequest }, { parseRequest }, { Resolver }] = await Promise.all([
    import("../operations/routes.ts"),
    import("../resolve/routes/requests.ts"),
    import("../resolve/resolver.ts"),
  ]);
  const found = await explainRequest(new Resolver(snapshot, options), parseRequest(written));
  return found && { ...found, results: keptTo(options.scope, found.results) };
}

/** A report's fault often lies below the handler, so the handler is added to the ranked results as one line. */
function withHandler(ranked: Findings, served: Findings | undefined): Findings {
  const [handler] = served?.results ?? [];
  if (!handler || served!.notes.length > 0 || ranked.results.some(({ file }) => file === handler.file)) return ranked;
  const { lines: _, ...listed } = handler;
  const at = ranked.results.findLastIndex(({ primary }) => primary) + 1;
  const added = { ...listed, primary: false, score: ranked.results[at - 1]?.score ?? 1 };
  return { ...ranked, results: ranked.results.toSpliced(at, 0, added), total: ranked.total && ranked.total + 1 };
}

/** `unanswered` are the intents whose routes found nothing. */
async function search(
  snapshot: Snapshot,
  question: Question,
  unanswered: Intent[],
  options: Options,
): Promise<Findings> {
  const [{ rank }, { answerWithCode }, { findLeads }] = await Promise.all([
    import("../rank/rank.ts"),
    import("./excerpt/answer.ts"),
    import("./leads/leads.ts"),
  ]);
  const { scope } = options;
  // Words such as `who calls` say nothing of what to search for.
  const named = unanswered.filter(({ route, subject }) => subject && route !== "audit" && route !== "endpoints");
  const text = named.flatMap(({ subject, owner = "", route, target }) => [subject, route === "trace" ? target : owner])
    .join(" ").trim();
  const wantsTests = options.type === "TESTS" ||
    unanswered.some(({ route }) => route === "tests" || route === "suite") ||
    question.places.some(({ area, isExcluded }) => area === "tests" && !isExcluded);
  const { leading, subject } = await findLeads(snapshot, question, scope);
  const ranking = await rank(snapshot, text || (subject ?? question.topic), {
    prefer: wantsTests ? "test" : undefined,
    allows: scope?.allows,
    leading,
  });
  const ranked = await answerWithCode(snapshot, ranking, options);
  const notes = [...ranked.notes];
  if (scope && (question.places.length > 0 || ranked.results.length === 0)) {
    notes.push(`searched only ${scope.description}`);
  }
  if (question.asks && ASKS_FOR_ALL.test(question.topic) && ranked.results.length > 0) {
    notes.push("these are the best matches, not a complete list; refs NAME or grep PATTERN gives one");
  }
  return { ...ranked, notes };
}

async function answer(snapshot: Snapshot, query: string, given: ExploreOptions): Promise<Findings> {
  const lookup = lookupIn(snapshot);
  const question = readQuestion(query, lookup);
  const paths = [given.path ?? []].flat();
  const options: Options = { ...given, scope: scopeOf(snapshot, paths, question.places) };

  const platforms = options.type ? [] : await platformsIn(snapshot);
  if (platforms.length > 0) {
    const found = await (await import("./routes/platform.ts")).askPlatforms(
      snapshot,
      platforms,
      question.topic,
      options,
    );
    const results = found?.results.filter(({ path }) => isInScope(path, options.scope)) ?? [];
    if (isAnswer(found) && results.length === found.results.length) return found;
    if (results.length > 0) return { results, notes: found!.notes };
  }

  const intents = options.type ? forcedIntents(question, options.type) : withoutRepeatedRequests(question.intents);
  const routed = await mapInTurn(
    intents,
    async (intent) => (await import("./follow.ts")).follow(snapshot, intent, { paths, places: question.places }, given),
  );
  if (routed.some(isAnswer)) {
    const parts: Findings[] = routed.filter((found) => found !== undefined);
    // A name of a list must not be passed over in silence.
    const covered = intents.filter((_, i) => routed[i]?.notes.length || isAnswer(routed[i])).map(({ subject }) =>
      subject
    );
    const passedOver = intents.map(({ subject }) => subject).filter((subject) => !covered.includes(subject));
    const topic = [question.rest ?? "", ...passedOver].join(" ").trim();
    if (topic && !options.type) {
      const rest = { ...question, topic };
      parts.push(
        await search(snapshot, rest, [], { ...options, maxTokens: Math.ceil(options.maxTokens / (parts.length + 1)) }),
      );
    }
    return joinParts(parts, options);
  }

  const origin = options.type ? undefined : await findOrigin(snapshot, question, options);
  if (origin?.results.length) return origin;
  const served = await findHandler(snapshot, question, options);
  if (served?.results.length && !question.isReport) return served;
  const ranked = withHandler(await search(snapshot, question, question.rest ? [] : intents, options), served);
  return { ...ranked, notes: [...routed.flatMap((found) => found?.notes ?? []), ...ranked.notes] };
}

export async function explore(snapshot: Snapshot, query: string, options: ExploreOptions): Promise<Answer> {
  // The type is read without the index, so that it is the one that `query-type` prints.
  const queryType = options.type ?? discoverQueryType(query);
  const { results, notes, total, warnings } = await answer(snapshot, query, options);
  return { query, queryType, results, notes: wordNotes(notes), total, ...warnings && { warnings } };
}
