/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";

export const audit: AuditRules = {
  rules: [
    // These run another contract's code on this contract's storage.
    { kind: "code-evaluation", calls: "*.delegatecall *.callcode *.functionDelegateCall" },
  ],
};
