/** The command line: it parses, dispatches, and turns errors into one line and status 2. */
import { printable } from "../report/escape.ts";
import { messageOf } from "../workspace/errors.ts";
import { VERSION } from "../core/version.ts";
import { COMMANDS } from "./commands.ts";
import { parseCommandLine } from "./parse.ts";
import { runOperation } from "./run_operation.ts";
import { writeAll } from "./stdio.ts";

/** Resolves to the exit status. */
export async function runCommandLine(words: string[]): Promise<number> {
  try {
    const parsed = parseCommandLine(words);
    if (parsed.kind === "run") {
      const command = COMMANDS.find(({ name }) => name === parsed.invocation.command);
      return await (command ? command.run(parsed.invocation) : runOperation(parsed.invocation));
    }
    const text = parsed.kind === "help"
      ? (await import("./help.ts")).helpFor(parsed.topic)
      : `fastcontext ${VERSION}\n`;
    writeAll("stdout", text);
    return 0;
  } catch (error) {
    writeAll("stderr", `fastcontext: ${printable(messageOf(error))}\n`);
    return 2;
  }
}
