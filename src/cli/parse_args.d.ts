/** The part of `@pkgjs/parseargs` that is used here. It is Node's `util.parseArgs`, without the cost of `node:util`. */
export function parseArgs(config: {
  args: string[];
  options: Record<string, { type: "boolean" | "string"; short?: string }>;
  strict: false;
  tokens: true;
}): {
  positionals: string[];
  tokens: { kind: "option" | "positional" | "option-terminator"; name: string; rawName: string; value?: string }[];
};
