/** The `setup` command. It prints what a client needs on stdout and advice on stderr, and changes no file. */
import { TOKEN_VARIABLE } from "../mcp/settings.ts";
import { InputError } from "../workspace/errors.ts";
import { printable, printableData, toJson } from "../workspace/escape.ts";
import type { Invocation } from "./command.ts";
import { CLIENTS, type Connection } from "./setup/clients.ts";
import { commandLine } from "./setup/command_line.ts";
import { hasAbsoluteWorkDir, isOnPath, launchOf, PROGRAM_NAME, programWords, remoteOf } from "./setup/connection.ts";
import { skillFor } from "./skill.ts";
import { writeAll } from "./stdio.ts";

/** What the user should know before committing the configuration. */
function adviceOn(connection: Connection, workDirs: string[]): string {
  if ("url" in connection) return `It holds no secret. Set ${TOKEN_VARIABLE} in the client's environment.`;
  if (hasAbsoluteWorkDir(workDirs)) {
    return "Do not commit it: it names a work dir by its absolute path, so every worktree would get that folder's code.";
  }
  if (isOnPath()) return `It can be committed: it follows the client's folder, and needs only ${PROGRAM_NAME} on PATH.`;
  return `It names this machine's copy of the program. For one to commit, put ${PROGRAM_NAME} on PATH and run setup again.`;
}

export function runSetup({ args, workDirs }: Invocation): number {
  if (args.url !== undefined && (args.skill || workDirs.length > 0)) {
    throw new InputError(`--url names a server that runs elsewhere, so it takes no --skill and no --work-dir`);
  }
  const client = CLIENTS[args.client as string]!;
  const { file, skillFolder } = client;
  const skillFile = `${skillFolder}/fastcontext/SKILL.md`;
  const skill = skillFor(commandLine(programWords()));
  const connection = args.url === undefined ? launchOf(client, workDirs) : remoteOf(args.url as string);
  const configuration = client.configure(connection);
  const addCommand = client.addCommand && commandLine(client.addCommand(connection));

  if (args.json) {
    writeAll("stdout", toJson({ file, configuration, addCommand, skillFile, skill }));
  } else if (args.skill) {
    writeAll("stdout", skill);
    writeAll("stderr", `Save this as ${skillFile} in the project.\n`);
  } else {
    const lines = [
      `Add this to ${file} in the project${addCommand ? ", or run:" : "."}`,
      addCommand && `  ${printable(addCommand)}`,
      client.addCommandNote,
      adviceOn(connection, workDirs),
    ];
    writeAll("stdout", printableData(configuration));
    writeAll("stderr", `${lines.filter(Boolean).join("\n")}\n`);
  }
  return 0;
}
