/** What `map` shows of a configuration: its subsystems, its extensions, and how many objects of each kind it has. */
import { isWithin } from "../../../workspace/paths.ts";
import { counted } from "../../../workspace/text.ts";
import type { Excerpt, ParsedRepository, Report } from "../../platform.ts";
import { KINDS } from "../kinds.ts";
import { Label } from "../metadata/labels.ts";
import { declaredIn, entriesOf, type Entry, excerptOf, projectOf, projectsOf } from "./project.ts";

/** The kinds that hold a configuration's data come first in the table, and only those are listed by name. */
const LISTED_KINDS = KINDS.slice(0, KINDS.findIndex(({ english }) => english === "Enum"));
const MAX_NAMES = 8;
const MAX_SUBSYSTEM_NAMES = 24;

function someOf(names: string[], most: number): string {
  return (names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names).join(", ");
}

function describeObjects(entries: Entry[]): string[] {
  const byKind = Map.groupBy(entries, ({ kind }) => kind);
  const namesOf = (kind: Entry["kind"]) => [...new Set(byKind.get(kind)!.map(({ name }) => name))];
  const present = KINDS.filter((kind) => byKind.has(kind));
  const others = present.filter((kind) => !LISTED_KINDS.includes(kind));
  return [
    ...present.filter((kind) => LISTED_KINDS.includes(kind))
      .map((kind) => `${kind.folder} (${namesOf(kind).length}): ${someOf(namesOf(kind), MAX_NAMES)}`),
    others.map((kind) => `${kind.folder} ${namesOf(kind).length}`).join(", "),
  ].filter(Boolean);
}

function isNested({ path, root }: Entry): boolean {
  return path.slice(root.length).split("Subsystems/").length > 2;
}

export async function overview(repo: ParsedRepository, top: string): Promise<Report> {
  const projects = await projectsOf(repo);
  const shown = projects.filter(({ path }) => isWithin(path, top));
  if (shown.length === 0) return { excerpts: [], notes: [] };
  const entries = entriesOf(repo).filter(({ path }) => isWithin(path, top));
  const byProject = Map.groupBy(entries, ({ path }) => projectOf(projects, path));
  const excerpts: Excerpt[] = shown.map((project) => {
    const reason = `${project.definition.noun}, ${counted(byProject.get(project)?.length ?? 0, "object")}`;
    return excerptOf(project, reason, "nothing");
  });

  const subsystems = entries.filter(({ kind }) => kind.english === "Subsystem");
  const notes = describeObjects(entries);
  const topPaths = subsystems.filter((entry) => !isNested(entry)).map(({ path }) => path);
  for (const subsystem of await declaredIn(repo, topPaths, ({ parent, adopted }) => parent < 0 && !adopted)) {
    const { name } = subsystem.definition;
    const held = subsystem.outline.links?.filter(({ label }) => label === Label.SUBSYSTEM).length ?? 0;
    excerpts.push(excerptOf(subsystem, counted(held, "object"), "nothing"));
    const nested = subsystems.filter(({ path }) => path.includes(`Subsystems/${name}/Subsystems/`));
    if (nested.length > 0) {
      notes.push(`subsystems of ${name}: ${someOf(nested.map((one) => one.name), MAX_SUBSYSTEM_NAMES)}`);
    }
  }
  return { excerpts, notes };
}
