/**
 * fastcontext answers a question about a repository with ranked `path:start-end` citations, with no model.
 *
 * ```ts ignore
 * const [best] = await explore("path/to/repo", "where is the session cookie signed");
 * console.log(`${best.path}:${best.startLine}-${best.endLine}`);
 * ```
 *
 * @module
 */
export { type Agent, type AgentResult, createAgent, type CreateAgentOptions } from "./library/create_agent.ts";
export type { Status } from "./core/maintenance.ts";
export { cachedExplore, explore, type OneCallOptions } from "./library/one_call.ts";
export type { ExploreOptions } from "./core/operations/explore.ts";
export type { GlobOptions, GrepOptions } from "./core/operations/grep.ts";
export { type QueryOptions, Repository, type RepositoryOptions } from "./library/repository.ts";
export { discoverQueryType } from "./explore/question/question.ts";
export type { IndexOptions } from "./index/index.ts";
export { type Answer, type Citation, QueryType, type QuotedLine } from "./result/answer.ts";
export { InputError } from "./workspace/errors.ts";
export type { Progress, Task } from "./workspace/task.ts";

// Run rather than imported, the package is the program.
if (import.meta.main) import("./cli/cli.ts").then(({ runProgram }) => runProgram());
