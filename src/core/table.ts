/** The operation table, and the one way to run a row of it. */
import type { Index } from "../index/index.ts";
import { toJson } from "../workspace/escape.ts";
import { InputError } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";
import type { Operation, Output } from "./operation.ts";
import { agent } from "./operations/agent.ts";
import { explore, queryType } from "./operations/explore.ts";
import { GRAPH_OPERATIONS } from "./operations/graph.ts";
import { clean, index, status } from "./operations/maintenance.ts";
import { audit, map } from "./operations/overview.ts";
import { routes } from "./operations/routes.ts";
import { SEARCH_OPERATIONS } from "./operations/search.ts";
import { type Arguments, checkArguments } from "./parameters.ts";

export const OPERATIONS: readonly Operation[] = [
  explore,
  queryType,
  ...SEARCH_OPERATIONS,
  ...GRAPH_OPERATIONS,
  routes,
  audit,
  map,
  index,
  status,
  clean,
  agent,
];

/** A call of an operation, as plain data. */
export interface Request {
  operation: string;
  args: Arguments;
}

export function operationNamed(name: string): Operation {
  const operation = OPERATIONS.find((candidate) => candidate.name === name);
  if (!operation) throw new InputError(`unknown operation "${name}"`);
  return operation;
}

/** Checks a request, runs it, and writes its result as text or JSON. Tells whether something was found. */
export async function execute(index: Index, request: Request, output: Output, task: Task = {}): Promise<boolean> {
  const operation = operationNamed(request.operation);
  const args = checkArguments(operation.parameters, request.args);
  if (!args.json && args.format !== "json") return operation.print(index, args as never, task, output);
  const result = await operation.run(index, args as never, task);
  await output.write(toJson(result));
  return operation.isFound?.(result) ?? true;
}
