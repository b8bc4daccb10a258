/** Follows the frames of an error that the platform reports: `{Расширение Документ.X.МодульОбъекта(121)}: …`. */
import { firstOfEach } from "../../../workspace/lists.ts";
import { counted } from "../../../workspace/text.ts";
import type { Excerpt, ParsedRepository, Report } from "../../platform.ts";
import { hasPlatformName } from "../modules.ts";
import { projectOf, projectsOf } from "./project.ts";

const FRAME = /\{(?:([\p{L}\p{N}_]{1,100}) )?([\p{L}\p{N}_.]{1,400})\((\d{1,9})(?:, ?\d+)?\)\}/gu;
const MAX_FRAMES = 40;

/** Undefined if the text holds no frame. The platform lists the innermost frame first. */
export async function followFrames(repo: ParsedRepository, text: string): Promise<Report | undefined> {
  const frames = firstOfEach(text.matchAll(FRAME), ([frame]) => frame);
  if (frames.length === 0) return undefined;
  const projects = await projectsOf(repo);
  const excerpts: Excerpt[] = [];
  const notes: string[] = [];
  for (const [frame, extension, module = "", written] of frames.slice(0, MAX_FRAMES)) {
    const parts = module.split(".");
    const name = (parts[1] ?? "").toLowerCase();
    const isInProject = (path: string): boolean => {
      const project = projectOf(projects, path);
      if (!project?.isExtension) return extension === undefined || !project;
      return project.definition.name.toLowerCase() === extension?.toLowerCase();
    };
    const paths = repo.paths.filter((path) =>
      path.endsWith(".bsl") && path.normalize().toLowerCase().includes(name) && hasPlatformName(path, parts) &&
      isInProject(path)
    );
    if (paths.length === 0) notes.push(`the module of ${frame} is not in this work dir`);
    for (const path of paths) {
      const [line, { lineCount }] = [Number(written), repo.source(path)];
      if (line < 1 || line > lineCount) {
        notes.push(`${path} has ${counted(lineCount, "line")}, so ${frame} is of another version`);
        excerpts.push({ path, reason: "module of the frame", shows: "nothing" });
      } else if (excerpts.length > 0) excerpts.push({ path, startLine: line, reason: "frame", shows: "line" });
      else excerpts.push({ path, startLine: line, reason: "innermost frame here", shows: "surroundings" });
    }
  }
  if (frames.length > MAX_FRAMES) notes.push(`only the innermost ${MAX_FRAMES} frames were followed`);
  return { excerpts, notes };
}
