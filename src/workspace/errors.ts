/** The error for input that cannot be used. */

/** Its message is one line that names the cause. Front ends show it as it is and exit with status 2. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
