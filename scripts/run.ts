/** Runs a build tool, and ends the script if it fails. */
export async function run(program: string, args: string[], cwd?: string): Promise<void> {
  const { code } = await new Deno.Command(program, { args, cwd, stdin: "null" }).spawn().status;
  if (code !== 0) Deno.exit(code);
}
