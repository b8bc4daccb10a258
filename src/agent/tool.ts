/**
 * The interface of a tool, its description for the model, and the conversion of the model's loosely typed arguments.
 */
import { InputError } from "../workspace/errors.ts";
import type { VisibleFiles } from "./files.ts";
import type { Fields } from "./json.ts";
import type { ToolOutput } from "./output.ts";

interface ToolParameter {
  type: "string" | "integer" | "boolean";
  description: string;
  enum?: readonly string[];
}

export interface Tool<Args = never> {
  name: string;
  description: string;
  /** The first parameter is required, and the others are optional. */
  parameters: Record<string, ToolParameter>;
  run(files: VisibleFiles, args: Args, signal: AbortSignal): ToolOutput | Promise<ToolOutput>;
}

export function schemaOf({ name, description, parameters: properties }: Tool): Fields {
  const parameters = { type: "object", properties, required: Object.keys(properties).slice(0, 1) };
  return { type: "function", function: { name, description, parameters } };
}

function coerce(name: string, { type, enum: choices }: ToolParameter, value: unknown): string | number | boolean {
  const text = typeof value === "object" ? undefined : String(value);
  const word = text?.trim().toLowerCase() ?? "";
  if (type === "boolean" && /^(?:true|false|1|0)$/.test(word)) return word === "true" || word === "1";
  if (type === "integer" && /^\d{1,15}(?:\.0+)?$/.test(word)) return Number(word);
  if (type === "string" && text !== undefined && !choices) return text;
  if (choices?.includes(word)) return word;
  const wanted = { string: choices?.join(", ") ?? "a string", integer: "a whole number", boolean: "true or false" };
  throw new InputError(`"${name}" takes ${wanted[type]}`);
}

/**
 * Converts the arguments to the tool's types. Unknown names are ignored, and null or an empty string counts as missing.
 */
export function readArguments({ parameters }: Tool, given: Fields): never {
  const args: Fields = {};
  for (const [position, [name, parameter]] of Object.entries(parameters).entries()) {
    const value = given[name] ?? (name === "path" ? given.file_path : undefined) ?? "";
    if (value !== "") args[name] = coerce(name, parameter, value);
    else if (position === 0) throw new InputError(`"${name}" is required`);
  }
  return args as never;
}
