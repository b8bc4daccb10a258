/** Questions in the terms of a platform, such as "which documents post to register X". Its language reads them. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Platform, Referral } from "../../languages/platform.ts";
import { callees } from "../../operations/callees.ts";
import { callers } from "../../operations/callers.ts";
import { def } from "../../operations/def.ts";
import { citeExcerpts } from "../../operations/platform.ts";
import { refs } from "../../operations/refs.ts";
import { subtypes } from "../../operations/subtypes.ts";
import { repositoryOf } from "../../resolve/platform.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Findings } from "../../result/answer.ts";
import { citedCount, type Routed, type RouteOptions } from "./route.ts";

const OPERATIONS = { def, callers, callees, subtypes };

async function follow(
  resolver: Resolver,
  { operation, name, isWanted }: Referral,
  maxCited: number,
): Promise<Findings> {
  if (operation !== "refs") return await OPERATIONS[operation](resolver, name, { maxCited });
  const wanted = await refs(resolver, name, { maxCited, isWanted, usesFirst: true });
  if (wanted.results.length > 0 || !isWanted) return wanted;
  const all = await refs(resolver, name, { maxCited, usesFirst: true });
  return {
    ...all,
    notes: [`no reference to ${name} is of the kind asked for; these are all the others`, ...all.notes],
  };
}

/** Undefined if no platform understands the question. */
export async function askPlatforms(
  snapshot: Snapshot,
  platforms: Platform[],
  question: string,
  options: RouteOptions,
): Promise<Routed | undefined> {
  const resolver = new Resolver(snapshot, options);
  for (const platform of platforms) {
    const answer = await platform.answer(repositoryOf(resolver), question);
    if (!answer) continue;
    if ("operation" in answer) return { ...await follow(resolver, answer, citedCount(options)), isFinal: true };
    const results = await citeExcerpts(snapshot, answer.excerpts.slice(0, citedCount(options)));
    return { results, total: answer.excerpts.length, notes: answer.notes, isFinal: true };
  }
}
