/** Answers one intent by its route, within the places that the question keeps to. */
import type { Snapshot } from "../index/snapshot.ts";
import { isAssignedField } from "../resolve/definitions/fields.ts";
import { findSubject, type Subject } from "../resolve/definitions/subject.ts";
import { fitOfOwners, nameInFile } from "../resolve/definitions/written_name.ts";
import { Resolver } from "../resolve/resolver.ts";
import { isCallable, isType } from "../resolve/symbols.ts";
import { hasNote, type Note } from "../result/notes.ts";
import { counted } from "../workspace/text.ts";
import type { RouteName } from "./question/cues.ts";
import type { Intent } from "./question/intent.ts";
import type { Place } from "./question/places.ts";
import type { Route, Routed, RouteOptions } from "./routes/route.ts";
import { pathsNamed, scopeOf } from "./scope.ts";

/** A question loads only its own routes. */
const ROUTES: { [Name in RouteName]: () => Promise<Record<Name, Route>> } = {
  audit: () => import("./routes/audit.ts"),
  callees: () => import("./routes/calls.ts"),
  callers: () => import("./routes/calls.ts"),
  definition: () => import("./routes/symbol.ts"),
  dependencies: () => import("./routes/manifests.ts"),
  endpoints: () => import("./routes/endpoints.ts"),
  files: () => import("./routes/files.ts"),
  impact: () => import("./routes/impact.ts"),
  importers: () => import("./routes/imports.ts"),
  imports: () => import("./routes/imports.ts"),
  lines: () => import("./routes/files.ts"),
  marks: () => import("./routes/files.ts"),
  outline: async () => ({ outline: (await import("./routes/types.ts")).contents }),
  overview: () => import("./routes/outline.ts"),
  setting: () => import("./routes/setting.ts"),
  subtypes: () => import("./routes/types.ts"),
  suite: () => import("./routes/tests.ts"),
  symbol: () => import("./routes/symbol.ts"),
  tests: () => import("./routes/tests.ts"),
  text: () => import("./routes/text.ts"),
  trace: () => import("./routes/calls.ts"),
  understand: () => import("./routes/understand.ts"),
  uses: () => import("./routes/symbol.ts"),
};

async function load<Name extends RouteName>(name: Name): Promise<Route> {
  return (await ROUTES[name]())[name];
}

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

/** Whether the name is a member of the class or module before it: its own, an inherited one, or an assigned field. */
async function namesMember(resolver: Resolver, subject: Subject & { notes: Note[] }): Promise<boolean> {
  const { definitions, owners, notes } = subject;
  return hasNote(notes, "inherited") || definitions.some((site) => fitOfOwners(site, owners) === 2) ||
    await isAssignedField(resolver, subject);
}

/** Whether the subject is spelled like `auth.failed` or `X-Request-Id`, and is no qualified name of the code. */
async function mayBeKey(resolver: Resolver, { route, subject }: Intent): Promise<boolean> {
  // A name in capitals after a dot is a setting: `settings.USE_TZ`.
  if (!TAKES_KEY.includes(route) || !/^[\w-]+[.-][\w.-]*$/.test(subject) || /\.[A-Z\d_]+$/.test(subject)) return false;
  if (pathsNamed(resolver.snapshot, subject).length > 0) return false;
  const found = await findSubject(resolver, subject);
  if (found.definitions.some(({ definition }) => isCallable(definition) || isType(definition))) return false;
  // A variable that merely lies in a folder of that name is a coincidence.
  return !await namesMember(resolver, found);
}

/** `who reads Order.status` is worded like a question about a setting, but code reaches a member through any object. */
async function routeOf(resolver: Resolver, { route, subject, owner, target }: Intent): Promise<RouteName> {
  const written = owner ? `${owner}.${subject}` : subject;
  if (route !== "setting" || !/[.:#].*\p{Ll}/u.test(written)) return route;
  const found = await findSubject(resolver, written);
  if (target) return await namesMember(resolver, found) ? "uses" : route;
  // The default of an assigned field is in its first assignment, where it is not spelled with its class.
  return found.definitions.length === 0 && await isAssignedField(resolver, found) ? "definition" : route;
}

/** A key is looked for as text. A dotted name from a library is not, since an import may shorten it. */
async function answerOf(resolver: Resolver, intent: Intent, options: RouteOptions): Promise<Routed | undefined> {
  const asText = await mayBeKey(resolver, intent)
    ? await (await import("./routes/text.ts")).text(resolver, intent, options)
    : undefined;
  if (asText?.isKey) return asText;
  const route = await routeOf(resolver, intent);
  const routed = await (await load(route))(resolver, intent, options);
  return routed?.results.length || !asText?.results.length ? routed : asText;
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
  const found = await answerOf(resolver, intent, { ...limits, scope });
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
