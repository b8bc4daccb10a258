/** The shape of what `audit` looks for in a language. Each folder has its own rules in an `audit.ts`. */

export type RiskKind =
  | "code-evaluation"
  | "shell-command"
  | "unsafe-deserialization"
  | "sql-injection"
  | "disabled-tls-check"
  | "raw-html"
  | "unsafe-c-string"
  | "weak-hash";

export interface AuditRules {
  rules: readonly AuditRule[];
  /** A call needs no parentheses. */
  bareCalls?: true;
  /** A method hides a global function of the same name. */
  methodsHideGlobals?: true;
  /** An argument without quotes is text, unless it has a `$`. */
  bareWordsAreText?: true;
  /** Matches a string, from its opening quote on, that has a value put into it in a way peculiar to the language. */
  interpolation?: RegExp;
}

export interface AuditRule {
  kind: RiskKind;
  /**
   * The risky calls, separated by spaces. `eval` is a global function, `os.system` a member of a module or class
   * however it was imported, and `*.execute` has any receiver or none.
   */
  calls?: string;
  /** The call counts only if `when` matches its name and arguments, and `unless` does not match its arguments. */
  when?: RegExp;
  unless?: RegExp;
  /** An argument must be SQL that is put together from strings and values. */
  builtSql?: true;
  /** The call only starts a builder, which takes its arguments in the rest of the statement. */
  isBuilder?: true;
  /** Matches a risk that is not a call, such as an assignment. The rest of the line counts as its argument. */
  code?: RegExp;
  /** Every match of `code` holds one of these words, so the index can find the files to read. */
  clues?: string;
  /** The `code` is part of a template, which the parser does not read. */
  inMarkup?: true;
}
