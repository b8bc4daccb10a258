/**
 * The MCP tools, derived from the operation table. A client puts the whole list into every prompt, so the operations that
 * agents use most get a tool each, and `lookup` reaches all the others.
 */
import type { Tool } from "@modelcontextprotocol/server";
import type { Operation } from "../core/operation.ts";
import { AGENT_TOOL_PARAMETERS } from "../core/operations/agent.ts";
import { type Arguments, assignPositionals, type Parameter, usageWordOf } from "../core/parameters.ts";
import { distinctSubjects } from "../core/several.ts";
import { operationNamed, OPERATIONS, type Request } from "../core/table.ts";
import { lastOfEach } from "../workspace/lists.ts";

export interface ToolRow {
  name: string;
  description: string;
  parameters: readonly Parameter[];
  /** Gets arguments that were checked against `parameters`. Several requests share one budget. */
  toRequests(args: Arguments): Request[];
}

/** The operations with a tool of their own, and what an agent should know of each. */
const OWN_TOOLS: Record<string, string> = {
  explore: "Use this before grep and read. Say what you want in plain words and add the identifiers that you guess. " +
    "The answer is the code itself, verbatim and current, with call sites: edit straight from it. " +
    "`… 41-88` marks lines left out",
  grep: "Search by regex, as ripgrep does. A few matches come inside their whole functions, so no read need follow",
  glob: "List the files whose paths match a glob",
  read: "Print files or ranges, as numbered lines",
};
/** `clean` deletes, and `agent` sends code to a server, so it needs the user's word. */
const NOT_IN_LOOKUP = new Set([...Object.keys(OWN_TOOLS), "clean", "agent"]);
/** Operations that an agent seldom needs, which `lookup` lists without their summaries. */
const NAMED_ONLY = new Set(["query-type", "index", "status"]);
/** Parameters that are for terminals and scripts. */
const LEFT_OUT = new Set("json format cache noCache verbose".split(" "));
/**
 * The options that grep's schema lists. The others only format terminal output or repeat what a regex can say, but are
 * still accepted.
 */
const LISTED_BY_GREP = new Set(
  "pattern paths ignoreCase fixedStrings multiline filesWithMatches count context glob type noIgnore maxTokens repo worktree"
    .split(
      " ",
    ),
);
const JSON_TYPES = { string: "string", strings: "array", number: "integer", boolean: "boolean" };

function ownTool(operation: Operation, description: string, isOffered: (name: string) => boolean): ToolRow {
  return {
    name: operation.name,
    description,
    parameters: operation.parameters.filter(({ name }) => isOffered(name)),
    toRequests: (args) => [{ operation: operation.name, args }],
  };
}

/** Over MCP, `explore` also takes a list of questions. */
function withSeveralQuestions(tool: ToolRow): ToolRow {
  const widen = (parameter: Parameter): Parameter =>
    parameter.name === "query"
      ? { ...parameter, type: "strings", description: `${parameter.description}; or a list of them` }
      : parameter;
  return {
    ...tool,
    parameters: tool.parameters.map(widen),
    toRequests: ({ query, ...args }) =>
      distinctSubjects(query as string[]).flatMap((one) => tool.toRequests({ ...args, query: one })),
  };
}

/** An agent that gets a few matches reads their functions next, so it gets those at once. */
function withAutoContext(tool: ToolRow): ToolRow {
  return { ...tool, toRequests: (args) => tool.toRequests({ autoContext: true, ...args }) };
}

function usageOf({ name, summary, parameters }: Operation): string {
  const words = parameters.filter(({ positional }) => positional)
    .map(usageWordOf);
  const usage = [name, ...words].join(" ");
  // "list the calls of a name" says no more than "calls of a name".
  return NAMED_ONLY.has(name) ? usage : `${usage}: ${summary.replace(/^(?:list|show|find) (?:the )?/, "")}`;
}

function lookupTool(): ToolRow {
  const operations = OPERATIONS.filter(({ name }) => !NOT_IN_LOOKUP.has(name));
  const options = operations.flatMap(({ parameters }) => parameters)
    .filter(({ name, positional }) => !positional && !LEFT_OUT.has(name));
  const choices = operations.map(({ name }) => name);
  return {
    name: "lookup",
    description: operations.map(usageOf).join("\n"),
    parameters: [
      { name: "operation", type: "string", required: true, choices, description: "" },
      { name: "args", type: "strings", positional: true, description: "the words in capitals, in order" },
      ...lastOfEach(options, ({ name }) => name),
    ],
    toRequests({ operation, args: words = [], ...args }) {
      const { name, parameters } = operationNamed(operation as string);
      assignPositionals(parameters, [...words as string[]], args);
      return [{ operation: name, args }];
    },
  };
}

export function toolRows(withAgent: boolean): ToolRow[] {
  const own = Object.entries(OWN_TOOLS)
    .map(([name, description]) => ownTool(operationNamed(name), description, (parameter) => !LEFT_OUT.has(parameter)))
    .map((tool) => tool.name === "explore" ? withSeveralQuestions(tool) : tool)
    .map((tool) => tool.name === "grep" ? withAutoContext(tool) : tool);
  const agent = ownTool(
    operationNamed("agent"),
    operationNamed("agent").summary,
    (parameter) => AGENT_TOOL_PARAMETERS.includes(parameter),
  );
  return [...own, lookupTool(), ...withAgent ? [agent] : []];
}

/** The names of options speak for themselves, so only the others are described. */
function schemaOf({ type, choices, positional, required, description }: Parameter): object {
  const schema = { type: JSON_TYPES[type], ...type === "strings" && { items: { type: "string" } } };
  // A required list usually has one item, so a plain string is accepted too.
  const mayStandAlone = type === "strings" && required;
  return {
    ...mayStandAlone ? { anyOf: [{ type: "string" }, schema] } : schema,
    ...choices && { enum: choices },
    ...positional && { description },
  };
}

export function describeTool({ name, description, parameters }: ToolRow): Tool {
  const listed = parameters.filter((each) => name !== "grep" || LISTED_BY_GREP.has(each.name));
  const properties = Object.fromEntries(listed.map((parameter) => [parameter.name, schemaOf(parameter)]));
  const required = parameters.filter((parameter) => parameter.required).map((parameter) => parameter.name);
  const inputSchema = { type: "object", properties, ...required.length > 0 && { required } } as Tool["inputSchema"];
  return {
    name,
    description,
    inputSchema,
    // Only the agent reaches beyond this machine.
    annotations: { readOnlyHint: true, openWorldHint: name === "agent" },
    // Without this, Claude Code hides the tool behind its tool search, and the model never reads its description.
    _meta: { "anthropic/alwaysLoad": true },
  };
}
