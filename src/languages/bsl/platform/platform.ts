/** What is known of the 1C:Enterprise platform beyond single files. */
import type { Platform } from "../../platform.ts";
import { boundInterceptorsOf } from "./extensions.ts";
import { overview } from "./overview.ts";
import { filesOf } from "./project.ts";
import { usagesOf } from "./usages.ts";

export const platform: Platform = {
  usagesOf,
  filesOf,
  boundInterceptorsOf,
  overview,
  answer: async (repo, question) => (await import("./questions.ts")).answer(repo, question),
};
