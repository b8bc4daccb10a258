/** The entry point of the command line. It parses the arguments and runs the command. */
import { VERSION } from "../core/version.ts";
import { host } from "../host/mod.ts";
import { BROKER_MARKER, endWithParent, USER_ARGUMENTS } from "../sandbox/start.ts";
import { COMMANDS } from "./commands.ts";
import { parseCommandLine } from "./parse.ts";
import { runOperation } from "./run_operation.ts";
import { reportingErrors, writeLightly } from "./stdio.ts";

async function dispatch(): Promise<number> {
  endWithParent();
  if (USER_ARGUMENTS[0] === BROKER_MARKER && host.runtime === "bun") {
    return (await import("../sandbox/broker_process.ts")).serveBroker(USER_ARGUMENTS[1]!);
  }
  const parsed = parseCommandLine(USER_ARGUMENTS);
  if (parsed.kind === "run") {
    const command = COMMANDS.find(({ name }) => name === parsed.invocation.command);
    return command ? command.run(parsed.invocation) : runOperation(parsed.invocation);
  }
  const text = parsed.kind === "help" ? (await import("./help.ts")).helpFor(parsed.topic) : `fastcontext ${VERSION}\n`;
  await writeLightly("stdout", text);
  return 0;
}

/** Runs the command that the process was given, and ends the process. */
export function runProgram(): void {
  reportingErrors(dispatch).then((status) => host.exit(status));
}
