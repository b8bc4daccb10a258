/** The skill file, for agents that only run commands. It is a module so that every build carries it. */

/** `command` is what starts the program in a shell. */
export function skillFor(command: string): string {
  return `---
name: fastcontext
description: Finds code in this repository and prints it, in one call. Use it before grep or reading files, whenever you need to locate a feature, the lines to change, the cause of an error, a definition, its callers or its tests.
---

# fastcontext

One call is usually enough, if you ask well. Say what you want, and **always add a few identifiers that you guess stand on
the lines you are after**: names of functions, fields, options or CSS properties. Wrong guesses cost little. For the task
"users are logged out too early":

    ${command} explore "users are logged out too early: session expiry max_age set_cookie refreshToken"

Start this way even when you could grep for a string, and keep the default budget: a bare match or a cut function needs
a second call. If you also know an exact word that the change must touch, put
\`; ${command} grep -W WORD --max-tokens 500\` in the same command.

\`explore\` also takes an error message, a traceback or a whole bug report (\`-\` reads stdin). Run it in the repository's root, or
add \`--work-dir DIR\`. \`--path FOLDER\` keeps it to one part.

The answer is the code itself, the likeliest place first: a header \`path:start-end symbol (why)\`, then lines as
\`12|text\`. \`… 41-88\` marks lines that were left out, and a header alone is a less likely place. If the lines that you
would edit are there, stop: do not read them again.

If you need more, put these in place of \`explore\`, ask for everything at once, and keep ranges tight:

- \`read PATH:41-88 PATH:5-30\`, \`def NAME NAME\`, \`outline PATH PATH\`
- \`grep -W PATTERN\` shows each match inside its function, so no read need follow. It takes ripgrep's options.
- \`callers NAME\`, \`refs NAME\`, \`subtypes NAME\`, \`callees NAME\`, \`trace FROM TO\`, \`importers PATH\`
- \`routes "PUT /api/pages/7"\`, \`tests NAME\`, \`impact\` (what your edits reach, and the tests to run), \`map\`

Status 1 means that nothing was found. \`--max-tokens N\` gives more.

## Edit cheaply

Every answer is current, even right after your own edit, and a line is verbatim after the bar (but where \`…\` cuts a very
long one). So edit straight from it. If your edit tool demands that the file be read first, read one line of it, not
the whole file.
`;
}
