/** A small repository in several languages, for questions whose right answers are plain. */
import { cpSync } from "node:fs";
import { Project } from "./project.ts";

export function shop() {
  const project = new Project();
  cpSync(new URL("../fixtures/shop", import.meta.url), project.root, { recursive: true });
  return project;
}
