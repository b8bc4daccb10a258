/** Bash, and the tests of Bats. */
import type { Language } from "../language.ts";

export const bash: Language = {
  name: "bash",
  files: ".sh .bash .bats .bashrc .bash_profile .profile",
  rules: {
    family: "bash",
    reach: "everywhere",
    namesHoldSeparators: true,
    separateVariables: true,
  },
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
