/** Answers a question: by the route that its form asks for, and otherwise, or if that finds nothing, by ranked search. */
import type { Snapshot } from "../index/snapshot.ts";
import { platformsIn } from "../resolve/platform.ts";
import type { Answer, QueryType } from "../result/answer.ts";
import { wordNotes } from "../result/notes.ts";
import { readQuestion } from "./classify.ts";
import { readFailure } from "./failure.ts";
import { forcedForm } from "./forced.ts";
import type { FormRoute } from "./form_patterns.ts";
import type { Intent } from "./forms.ts";
import type { Route, Routed, RouteOptions } from "./routes/route.ts";

export interface ExploreOptions extends RouteOptions {
  type?: QueryType;
  verbose?: boolean;
}

/** A question loads only its own route. */
const ROUTES: Record<FormRoute, () => Promise<Route>> = {
  audit: async () => (await import("./routes/audit.ts")).audit,
  callees: async () => (await import("./routes/calls.ts")).callees,
  callers: async () => (await import("./routes/calls.ts")).callers,
  definition: async () => (await import("./routes/symbol.ts")).definition,
  dependencies: async () => (await import("./routes/manifests.ts")).dependencies,
  files: async () => (await import("./routes/files.ts")).files,
  importers: async () => (await import("./routes/imports.ts")).importers,
  imports: async () => (await import("./routes/imports.ts")).imports,
  lines: async () => (await import("./routes/files.ts")).lines,
  marks: async () => (await import("./routes/files.ts")).marks,
  outline: async () => (await import("./routes/types.ts")).contents,
  overview: async () => (await import("./routes/outline.ts")).overview,
  setting: async () => (await import("./routes/setting.ts")).setting,
  subtypes: async () => (await import("./routes/types.ts")).subtypes,
  suite: async () => (await import("./routes/tests.ts")).suite,
  symbol: async () => (await import("./routes/symbol.ts")).symbol,
  tests: async () => (await import("./routes/tests.ts")).tests,
  trace: async () => (await import("./routes/calls.ts")).trace,
  understand: async () => (await import("./routes/understand.ts")).understand,
  uses: async () => (await import("./routes/symbol.ts")).uses,
};

/** The wording of a form, such as `who calls`, says nothing of what to search for. */
function searchedText(text: string, form: Intent | undefined): string {
  return form?.subject && form.route !== "audit" ? [form.subject, form.target, form.place].join(" ").trim() : text;
}

async function followRoute(snapshot: Snapshot, form: Intent, options: RouteOptions): Promise<Routed | undefined> {
  const [route, { Resolver }] = await Promise.all([ROUTES[form.route](), import("../resolve/resolver.ts")]);
  return route(new Resolver(snapshot, options), form, options);
}

export async function explore(snapshot: Snapshot, query: string, options: ExploreOptions): Promise<Answer> {
  const question = readQuestion(query);
  const { text } = question;
  const { type: queryType = question.type } = options;
  const form = options.type ? forcedForm(question, options.type) : question.form;

  const platforms = options.type ? [] : await platformsIn(snapshot);
  let found = platforms.length > 0
    ? await (await import("./routes/platform.ts")).askPlatforms(snapshot, platforms, text, options)
    : undefined;
  found ??= form && await followRoute(snapshot, form, options);
  const failure = !options.type && !found?.results.length && readFailure(text);
  if (failure) {
    const origin = await (await import("./routes/raised.ts")).raised(snapshot, failure);
    if (origin.results.length > 0) found = origin;
  }
  if (found && (found.results.length > 0 || found.isFinal)) {
    return { query, queryType, results: found.results, notes: wordNotes(found.notes), total: found.total };
  }

  const [{ rank }, { answerWithCode }] = await Promise.all([import("../rank/rank.ts"), import("./excerpt/answer.ts")]);
  const prefer = options.type === "TESTS" || form?.route === "tests" || form?.route === "suite" ? "test" : undefined;
  const ranked = await answerWithCode(snapshot, await rank(snapshot, searchedText(text, form), { prefer }), options);
  return { query, queryType, ...ranked, notes: wordNotes([...found?.notes ?? [], ...ranked.notes]) };
}
