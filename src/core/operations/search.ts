import type { Operation } from "../operation.ts";

export const SEARCH_OPERATIONS: readonly Operation[] = [];
