/** Ruby. */
import type { Language } from "../language.ts";
import { anyOf, HASH_COMMENTS, heredoc, NEVER, partnerOfLastMark } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const ruby: Language = {
  name: "ruby",
  files: ".rb .rake .gemspec .ru rakefile gemfile podfile vagrantfile",
  interpreters: "ruby jruby",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "ruby",
    comments: anyOf(HASH_COMMENTS, /(?<=^|\n)=begin\b[^]*?(?:\n=end|$)/),
    // `$'` is a variable, and `?"` a character.
    strings: /'[^'\\]*(?:\\[^][^'\\]*)*'?|\$["'`]|(?<![\w)\]])\?["'`](?!\w)/,
    stringForms: [
      heredoc(/<<[~-]?'\w+/, { escape: NEVER }),
      heredoc(/<<(?:[~-]["`]?\w|["`]?[A-Z])\w*/, { code: /#\{/, escape: /\\./ }),
      { start: /(?<![\w)\]])%[qwis][([{<|!/]/, end: partnerOfLastMark },
      { start: /["`]|(?<![\w)\]])%[QWIrx]?[([{<|!]|%[Qr]\//, end: partnerOfLastMark, code: /#\{/ },
      {
        start: /\/(?<=(?:[=(,~!&|[{]|:\s|\n *|\b(?:when|if|unless|match|assert_match)) ?\/)/,
        end: /[/\n]/,
        code: /#\{/,
      },
    ],
    reach: "everywhere",
    separateVariables: true,
    capitalsAreTypes: true,
    selfNames: ["self"],
    constructorNames: ["initialize"],
    implicitSelf: true,
    openTypes: "reopened",
    usableWithoutImport: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
  manifests: {
    dependencies: [["Gemfile", /^gem(?:spec)?\b/m]],
    tests: [["Rakefile", /Rake::TestTask/]],
  },
};
