/** Bash, and the tests of Bats. */
import type { Language } from "../language.ts";
import { HASH_COMMENTS, heredoc, NEVER } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const bash: Language = {
  name: "bash",
  files: ".sh .bash .bats .bashrc .bash_profile .profile",
  interpreters: "sh bash dash ksh zsh bats",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "bash",
    strings: /\$'(?:[^'\\]|\\[^])*'?|'[^']*'?|\\./,
    stringForms: [
      heredoc(/(?<!<)<<-? ?(?:\\|["'])[A-Za-z_]\w*/, { escape: NEVER }),
      heredoc(/(?<!<|\(\(.{0,80})<<-? ?[A-Za-z_]\w*/, { code: /\$[({]/, escape: /\\./ }),
      { start: /"/, end: /"/, code: /\$[({]/ },
    ],
    interpolation: /^["\n][^]*(?<!\\)\$$/,
    comments: HASH_COMMENTS,
    reach: "everywhere",
    namesHoldSeparators: true,
    separateVariables: true,
    testsAreScripts: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
