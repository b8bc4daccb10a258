/** What extensions intercept and add. */
import { sortedBy } from "../../../workspace/lists.ts";
import { pathsOf } from "../../../workspace/paths.ts";
import { counted } from "../../../workspace/text.ts";
import type { Declared, Excerpt, ParsedRepository, Report } from "../../platform.ts";
import { homeOf, idOf, symbolOfHome } from "../modules.ts";
import { declaredIn, entriesOf, excerptOf, handlersOf, isFormFile, type Project, projectOf } from "./project.ts";

/** One of these words marks a handler that an extension binds, in Designer's format or in EDT's. */
const BINDING_WORDS = ["callType", "EventHandlerExtension", "CommandHandlerExtension"];

/** The bindings, and after each the procedure that it names. */
export async function boundInterceptorsOf(
  repo: ParsedRepository,
  name: string,
  targets: Declared[],
): Promise<Declared[]> {
  const modules = new Set(targets.map(({ path }) => idOf(path)));
  const formsWith = (word: string) =>
    pathsOf(repo.mentions(word))
      .filter((path) => isFormFile(path) && (modules.size === 0 || modules.has(idOf(path))));
  const bindings = await declaredIn(repo, [...new Set(BINDING_WORDS.flatMap(formsWith))], (one) => one.intercepts);
  if (bindings.length === 0) return [];

  // A handler need not have the usual name for its event, so the configuration's own binding is looked up too.
  const isName = (other?: string) => other?.toLowerCase() === name.toLowerCase();
  const extended = new Set(bindings.map(({ path }) => idOf(path)));
  const baseForms = formsWith(name).filter((path) => extended.has(idOf(path)));
  const base = await declaredIn(repo, baseForms, ({ handler, intercepts }) => !intercepts && isName(handler));
  const events = new Set(base.map(({ definition }) => definition.symbol));
  const found: Declared[] = [];
  for (const binding of bindings) {
    const { intercepts, symbol } = binding.definition;
    if (!isName(intercepts!.name) && !events.has(symbol)) continue;
    const handlers = await handlersOf(repo, binding);
    found.push(binding, ...handlers.map((one) => ({ ...one, definition: { ...one.definition, intercepts } })));
  }
  return found;
}

function citeInterceptor(one: Declared): Excerpt {
  const { directive, name } = one.definition.intercepts!;
  const { handler } = one.definition;
  return { ...excerptOf(one, `${directive} ${name}`, "nothing"), ...handler && { symbol: handler } };
}

/** A member that an extension adds to an object that it adopts. */
function isAdded({ outline, definition }: Declared): boolean {
  return !definition.adopted && outline.definitions[definition.parent]?.adopted === true;
}

interface Wanted {
  /** Keeps to some of the extensions' files. */
  isWanted?: (path: string) => boolean;
  /** What comes first. The default is the interceptors. */
  leading?: "members" | "objects";
}

/** What the extensions change. */
export async function changesBy(
  repo: ParsedRepository,
  projects: Project[],
  extensions: Project[],
  { isWanted = () => true, leading }: Wanted = {},
): Promise<Report> {
  const isOurs = (path: string) => isWanted(path) && extensions.includes(projectOf(projects, path)!);
  const files = repo.paths.filter((path) => (path.endsWith(".bsl") || isFormFile(path)) && isOurs(path));
  const interceptors = await declaredIn(repo, files, ({ intercepts }) => intercepts);
  const described = pathsOf(entriesOf(repo)).filter(isOurs);
  const definitions = await declaredIn(repo, described, () => true);
  const objects = definitions.filter(({ definition }) => definition.parent < 0);
  const own = objects.filter(({ definition }) => !definition.adopted);
  const added = definitions.filter(isAdded);

  const isBinding = ({ definition }: Declared) => definition.handler !== undefined;
  const parts = {
    interceptors: sortedBy(interceptors, isBinding).map(citeInterceptor),
    members: added.map((one) => ({ ...excerptOf(one, "added", "line"), symbol: symbolOfHome(homeOf(one.path)!) })),
    objects: own.map((one) => excerptOf(one, `own ${one.definition.noun}`, "nothing")),
  };
  const excerpts = [...new Set([...leading ? parts[leading] : [], ...Object.values(parts).flat()])];
  const counts = [
    counted(interceptors.length, "interceptor"),
    counted(added.length, "added member"),
    counted(own.length, "own object"),
    counted(objects.length - own.length, "adopted object"),
  ];
  const subject = extensions.length === 1 ? extensions[0]!.definition.symbol : counted(extensions.length, "extension");
  const notes = [`${subject}: ${counts.join(", ")}`];
  for (const binding of interceptors.filter(isBinding)) {
    const isDangling = (await handlersOf(repo, binding)).length === 0;
    if (isDangling) notes.push(`${binding.definition.handler} is bound in ${binding.path}, but is not defined`);
  }
  return { excerpts, notes };
}
