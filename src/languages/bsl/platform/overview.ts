/** What `map` shows of a configuration: its subsystems, its extensions, and how many objects of each kind it has. */
import { isWithin } from "../../../workspace/paths.ts";
import { counted } from "../../../workspace/text.ts";
import type { Excerpt, ParsedRepository, Report } from "../../platform.ts";
import { kindsBefore } from "../kinds.ts";
import { Label } from "../metadata/labels.ts";
import { declaredIn, entriesOf, type Entry, excerptOf, projectOf, projectsOf } from "./project.ts";

/** The kinds that hold a configuration's data come first in the table, and only those are listed by name. */
const LISTED_KINDS = kindsBefore("Enum");
/** Pictures, styles and the like end the table, and are not counted one kind at a time. */
const COUNTED_KINDS = kindsBefore("DefinedType");
const MAX_NAMES = 6;
const MAX_SUBSYSTEM_NAMES = 8;

function someOf(names: string[], most: number): string {
  return (names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names).join(", ");
}

/** A line that counts the objects of each kind, and lines that name some of those that hold data. */
function describeObjects(entries: Entry[]): { counts: string; names: string[] } {
  const byKind = Map.groupBy(entries, ({ kind }) => kind);
  const present = COUNTED_KINDS.filter((kind) => byKind.has(kind))
    .map((kind) => ({ kind, names: [...new Set(byKind.get(kind)!.map(({ name }) => name))] }));
  return {
    counts: present.map(({ kind, names }) => `${kind.folder} ${names.length}`).join(", "),
    names: present.filter(({ kind }) => LISTED_KINDS.includes(kind))
      .map(({ kind, names }) => `${kind.folder}: ${someOf(names, MAX_NAMES)}`),
  };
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
  const notes: string[] = [];
  const topPaths = subsystems.filter((entry) => !isNested(entry)).map(({ path }) => path);
  for (const subsystem of await declaredIn(repo, topPaths, ({ parent, adopted }) => parent < 0 && !adopted)) {
    const { name } = subsystem.definition;
    const held = subsystem.outline.links?.filter(({ label }) => label === Label.SUBSYSTEM).length ?? 0;
    const nested = subsystems.filter(({ path }) => path.includes(`Subsystems/${name}/Subsystems/`));
    const contents = [counted(held, "object"), ...nested.length > 0 ? [counted(nested.length, "subsystem")] : []];
    excerpts.push(excerptOf(subsystem, contents.join(", "), "nothing"));
    if (nested.length > 0) {
      notes.push(`subsystems of ${name}: ${someOf(nested.map((one) => one.name), MAX_SUBSYSTEM_NAMES)}`);
    }
  }
  const { counts, names } = describeObjects(entries);
  return { excerpts, notes: [counts, ...notes, ...names].filter(Boolean) };
}
