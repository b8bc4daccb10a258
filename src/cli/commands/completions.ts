/** The command that prints shell completions. */
import type { Description } from "../../core/operation.ts";
import { JSON_OUTPUT, positional } from "../../core/parameters.ts";
import type { Command } from "../command.ts";
import type { Shell } from "../run_completions.ts";

const SHELLS: readonly Shell[] = ["bash", "zsh", "fish"];

/** `listCommands` gives every command with all of its parameters. It is a function, since this command is among them. */
export function completionsCommand(listCommands: () => Description[]): Command {
  return {
    name: "completions",
    summary: "print a shell's completion script",
    details: [
      "bash:  source <(fastcontext completions bash)",
      "zsh:   source <(fastcontext completions zsh), after compinit",
      "fish:  fastcontext completions fish | source",
    ],
    parameters: [
      positional("shell", "string", "the shell", { required: true, choices: SHELLS }),
      JSON_OUTPUT,
    ],
    run: async (invocation) => (await import("../run_completions.ts")).runCompletions(invocation, listCommands()),
  };
}
