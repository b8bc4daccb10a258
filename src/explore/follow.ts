/** Answers one intent by its route, within the places that the question keeps to. */
import { findSubject } from "../resolve/definitions/subject.ts";
import { nameInFile } from "../resolve/definitions/written_name.ts";
import { Resolver } from "../resolve/resolver.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { counted } from "../workspace/text.ts";
import type { RouteName } from "./question/cues.ts";
import type { Intent } from "./question/intent.ts";
import type { Place } from "./question/places.ts";
import type { Route, Routed, RouteOptions } from "./routes/route.ts";
import { pathsNamed, scopeOf } from "./scope.ts";

/** A question loads only its own routes. */
const ROUTES: Record<RouteName, () => Promise<Route>> = {
  audit: async () => (await import("./routes/audit.ts")).audit,
  callees: async () => (await import("./routes/calls.ts")).callees,
  callers: async () => (await import("./routes/calls.ts")).callers,
  definition: async () => (await import("./routes/symbol.ts")).definition,
  dependencies: async () => (await import("./routes/manifests.ts")).dependencies,
  endpoints: async () => (await import("./routes/endpoints.ts")).endpoints,
  files: async () => (await import("./routes/files.ts")).files,
  impact: async () => (await import("./routes/impact.ts")).impact,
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
  text: async () => (await import("./routes/text.ts")).text,
  trace: async () => (await import("./routes/calls.ts")).trace,
  understand: async () => (await import("./routes/understand.ts")).understand,
  uses: async () => (await import("./routes/symbol.ts")).uses,
};

/** For these a file that defines the subject chooses the definition, and does not limit the answer. */
const QUALIFIED_BY_FILE: RouteName[] = [
  "callers",
  "uses",
  "subtypes",
  "impact",
  "understand",
  "tests",
  "callees",
  "symbol",
];
/** For these a folder does so too, since the answer would seldom lie in it. */
const QUALIFIED_BY_FOLDER: RouteName[] = ["tests", "callees"];
/** The routes that answer for a dotted key, which is not a name that the code defines. */
const TAKES_KEY: RouteName[] = ["uses", "setting", "definition", "symbol", "understand", "callers"];

/** The place that only says which definition is meant, as in `callers of due in tax.py`. */
async function qualifyingPlace(
  resolver: Resolver,
  { route, subject, owner }: Intent,
  places: Place[],
): Promise<Place | undefined> {
  const { snapshot } = resolver;
  const place = places.find(({ area, isExcluded }) => !area && !isExcluded);
  if (!place || owner) return undefined;
  const [path = ""] = pathsNamed(snapshot, place.name);
  const isFile = snapshot.has(path);
  if (!(isFile ? QUALIFIED_BY_FILE : QUALIFIED_BY_FOLDER).includes(route)) return undefined;
  const { definitions } = await findSubject(resolver, isFile ? nameInFile(path, subject) : `${place.name}.${subject}`);
  return definitions.length > 0 ? place : undefined;
}

async function isKey(resolver: Resolver, { route, subject }: Intent): Promise<boolean> {
  // A name in capitals after a dot is a setting: `settings.USE_TZ`.
  if (!TAKES_KEY.includes(route) || !/^[\w-]+[.-][\w.-]*[a-z][\w-]*$/.test(subject)) return false;
  return pathsNamed(resolver.snapshot, subject).length === 0 &&
    (await findSubject(resolver, subject)).definitions.length === 0;
}

export async function follow(
  snapshot: Snapshot,
  asked: Intent,
  { paths, places }: { paths: string[]; places: Place[] },
  limits: RouteOptions,
): Promise<Routed | undefined> {
  const resolver = new Resolver(snapshot, limits);
  const qualifier = await qualifyingPlace(resolver, asked, places);
  const intent = qualifier ? { ...asked, owner: qualifier.name, isCode: true } : asked;
  const scope = scopeOf(snapshot, paths, places.filter((place) => place !== qualifier));
  const options = { ...limits, scope };
  const asKey = await isKey(resolver, intent) ? await (await ROUTES.text())(resolver, intent, options) : undefined;
  // A key stands in a string or has a value. Any other dotted name belongs to a library, and imports may shorten it.
  const isQuotedKey = asKey?.results.some(({ snippet, reason }) =>
    reason !== "holds the text" || /["'`]/.test(snippet.split(intent.subject)[0]!.slice(-1))
  );
  const routed = isQuotedKey ? asKey : await (await ROUTES[intent.route]())(resolver, intent, options);
  const found = routed?.results.length || !asKey?.results.length ? routed : asKey;
  if (!found || !scope) return found;

  const results = found.results.filter(({ path }) => scope.allows(path));
  const outside = found.results.length - results.length;
  if (outside === 0) return found;
  const note = `${results.length > 0 ? "only results" : "no result"} ${scope.description}; left out ${
    counted(outside, "other")
  }`;
  const total = (found.total ?? found.results.length) - outside;
  return { results, total, notes: [note, ...found.notes], isFinal: true };
}
