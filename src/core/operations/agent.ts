import type { Operation } from "../operation.ts";

export const AGENT_OPERATIONS: readonly Operation[] = [];
