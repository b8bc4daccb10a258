/** The skill file, for agents that only run commands. It is a module so that every build carries it. */

/** `command` is what starts the program in a shell. */
export function skillFor(command: string): string {
  return `---
name: fastcontext
description: Finds code in this repository in milliseconds. Use it before grep or reading files, whenever you need to locate a feature, the cause of an error or traceback, a definition, its callers or its tests.
---

# fastcontext

Ask first, and read afterwards. Run it in the repository's root, or add \`--work-dir DIR\`:

    ${command} explore "where is the session cookie signed"

Give a question, a symbol, an error message or a whole bug report (\`-\` reads it from stdin). The answer is a ranked
list of \`path:start-end\`, with the decisive lines of the best ones. Notes say what was cut or matched nothing.

When you know what you want, put one of these in place of \`explore\`:

- \`def NAME\`, \`callers NAME\`, \`callees NAME\`, \`trace FROM TO\`, \`tests NAME\`
- \`outline PATH\`, \`imports PATH\`, \`importers PATH\`, \`map\`
- \`grep PATTERN\` (ripgrep's options), \`glob PATTERN\`, \`read PATH:START-END\`

Status 1 means that nothing was found. \`--max-tokens N\` gives more.

## Edit cheaply

Every answer is current, even right after your own edit, and a line shown as \`12|text\` is verbatim after the bar
(but where \`…\` marks a cut). So edit straight from it. If your edit tool demands that the file be read first, read
one line of it, not the whole file.
`;
}
