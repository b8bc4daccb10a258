/**
 * The MCP tools, derived from the operation table. A client puts the whole list into every prompt, so the operations that
 * agents use most get a tool each, and `lookup` reaches all the others.
 */
import type { Tool } from "@modelcontextprotocol/server";
import type { Operation } from "../core/operation.ts";
import { AGENT_TOOL_PARAMETERS } from "../core/operations/agent.ts";
import { type Arguments, assignPositionals, type Parameter, spellingOf } from "../core/parameters.ts";
import { operationNamed, OPERATIONS, type Request } from "../core/table.ts";

export interface ToolRow {
  name: string;
  description: string;
  parameters: readonly Parameter[];
  /** Gets arguments that were checked against `parameters`. */
  toRequest(args: Arguments): Request;
}

/** The operations with a tool of their own, and what an agent should know beside their summaries. */
const OWN_TOOLS: Record<string, string> = {
  explore: "Ask this first. It brings definitions, callers and tests, as path:start-end with current, verbatim lines",
  grep: "The options are ripgrep's",
  glob: "",
  read: "",
};
/** `clean` deletes, and `agent` sends code to a server, so it needs the user's word. */
const NOT_IN_LOOKUP = new Set([...Object.keys(OWN_TOOLS), "clean", "agent"]);
/** Parameters that are for terminals and scripts. */
const LEFT_OUT = new Set("json format cache noCache verbose".split(" "));
/** Most of grep's options shape a terminal's output or say what a regex can say as well, so it offers only these. */
const OFFERED_BY_GREP = new Set(
  ("pattern paths ignoreCase fixedStrings invertMatch multiline filesWithMatches count onlyMatching maxCount " +
    "afterContext beforeContext context glob type noIgnore maxResults maxTokens").split(" "),
);
const JSON_TYPES = { string: "string", strings: "array", number: "integer", boolean: "boolean" };

function ownTool(operation: Operation, advice: string, isOffered: (name: string) => boolean): ToolRow {
  return {
    name: operation.name,
    description: [operation.summary, advice].filter(Boolean).join(". "),
    parameters: operation.parameters.filter(({ name }) => isOffered(name)),
    toRequest: (args) => ({ operation: operation.name, args }),
  };
}

function usageOf({ name, summary, parameters }: Operation): string {
  const words = parameters.filter(({ positional }) => positional)
    .map((parameter) => parameter.required ? spellingOf(parameter) : `[${spellingOf(parameter)}]`);
  return `${[name, ...words].join(" ")}: ${summary}`;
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
      ...new Map(options.map((option) => [option.name, option])).values(),
    ],
    toRequest({ operation, args: words = [], ...args }) {
      const { name, parameters } = operationNamed(operation as string);
      assignPositionals(parameters, words as string[], args);
      return { operation: name, args };
    },
  };
}

function isOfferedBy(tool: string, parameter: string): boolean {
  return tool === "grep" ? OFFERED_BY_GREP.has(parameter) : !LEFT_OUT.has(parameter);
}

export function toolRows(withAgent: boolean): ToolRow[] {
  const own = Object.entries(OWN_TOOLS)
    .map(([name, advice]) => ownTool(operationNamed(name), advice, (parameter) => isOfferedBy(name, parameter)));
  const agent = ownTool(operationNamed("agent"), "", (parameter) => AGENT_TOOL_PARAMETERS.includes(parameter));
  return [...own, lookupTool(), ...withAgent ? [agent] : []];
}

/** The names of options speak for themselves, so only the others are described. */
function schemaOf({ type, choices, positional, description }: Parameter): object {
  return {
    type: JSON_TYPES[type],
    ...type === "strings" && { items: { type: "string" } },
    ...choices && { enum: choices },
    ...positional && { description },
  };
}

export function describeTool({ name, description, parameters }: ToolRow): Tool {
  const properties = Object.fromEntries(parameters.map((parameter) => [parameter.name, schemaOf(parameter)]));
  const required = parameters.filter((parameter) => parameter.required).map((parameter) => parameter.name);
  const inputSchema = { type: "object", properties, ...required.length > 0 && { required } } as Tool["inputSchema"];
  return { name, description, inputSchema, annotations: { readOnlyHint: true } };
}
