/** The program's entry. */
import { runCommandLine } from "./cli/cli.ts";
import { host } from "./host/mod.ts";

runCommandLine(host.args()).then(host.exit);
