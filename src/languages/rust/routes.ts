/** The routes of axum. */
import type { Framework } from "../routes.ts";

const axum: Framework = {
  name: "axum",
  words: "route nest Router",
  sign: /\.(?:route|nest)\(|^(?=[^]*\bRouter\b)[^]*\.merge\(/,
  rules: [
    {
      names: "get post put patch delete head options any",
      handler: "0",
      when: ({ enclosing, first }) => enclosing?.name === "route" && /^(?:(?:axum\.)?routing)?$/.test(first.receiver),
    },
    { names: "route", role: "mount", path: "0" },
    { names: "nest nest_service", role: "mount", path: "0", target: "1" },
    { names: "merge", role: "mount", target: "0" },
  ],
};

export const frameworks = [axum];
