/** The command that prints shell completions. */
import { JSON_OUTPUT } from "../../core/parameters.ts";
import type { Command } from "../command.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;

export const completions: Command = {
  name: "completions",
  summary: "print a shell's completion script",
  details: [
    "bash:  source <(fastcontext completions bash)",
    "zsh:   source <(fastcontext completions zsh), after compinit",
    "fish:  fastcontext completions fish | source",
  ],
  parameters: [
    { name: "shell", type: "string", positional: true, required: true, choices: SHELLS, description: "the shell" },
    JSON_OUTPUT,
  ],
  run: async (invocation) => (await import("../run_completions.ts")).runCompletions(invocation),
};
