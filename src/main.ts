/** The program's entry. */
import { runProgram } from "./cli/cli.ts";

runProgram();
