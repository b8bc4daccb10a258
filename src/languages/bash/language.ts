/** Bash, and the tests of Bats. */
import type { Language } from "../language.ts";
import { HASH_COMMENTS } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const bash: Language = {
  name: "bash",
  files: ".sh .bash .bats .bashrc .bash_profile .profile",
  interpreters: "sh bash dash ksh zsh bats",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "bash",
    comments: HASH_COMMENTS,
    interpolation: /^"[^]*\$(?:\{[^}]*|\([^)]*)?$/,
    reach: "everywhere",
    namesHoldSeparators: true,
    separateVariables: true,
    testsAreScripts: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
