/** Turns the paths and filters of a query into the places to search. */
import { InputError } from "../../workspace/errors.ts";
import type { Located, Workspace } from "../../workspace/workspace.ts";
import type { Filter } from "./filter.ts";
import type { ScopeOptions } from "../query.ts";

/** The path that stands for the query's `input`, and the name under which its matches are given. */
export const INPUT_PATH = "-";
export const INPUT_NAME = "<stdin>";

export interface Places {
  places: Located[];
  filter?: Filter;
  /** Why the first path that could not be searched was refused. */
  refusal?: InputError;
}

/** A path that is refused does not keep the others from being searched. If all are, it throws. */
export async function placesOf(workspace: Workspace, options: ScopeOptions): Promise<Places> {
  const paths = options.paths?.length ? options.paths : [""];
  const places: Located[] = [];
  const refusals: InputError[] = [];
  for (const path of paths) {
    try {
      if (path !== INPUT_PATH) places.push(workspace.locate(path));
      else if (options.input === undefined) throw new InputError('the path "-" stands for --input, which is missing');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  const [refusal] = refusals;
  if (refusals.length === paths.length) throw refusal;

  const { glob, iglob, type, typeNot, include, exclude, excludeDir, maxDepth } = options;
  const hasLists = [glob, iglob, type, typeNot, include, exclude, excludeDir].some((list) => list?.length);
  if (!hasLists && maxDepth === undefined) return { places, refusal };
  const { filterOf, keptPlaces } = await import("./filter.ts");
  return { places: keptPlaces(places, options), filter: await filterOf(options), refusal };
}
