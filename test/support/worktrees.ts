/** A git repository whose worktrees can be told apart: in each, `app/a.py` holds that worktree's name. */
import { basename } from "node:path";
import { Project } from "./project.ts";

export function committedProject(files = {}) {
  const project = new Project({ "app/a.py": "place = 'main'\n", ".gitignore": "/.worktrees\n", ...files });
  project.git("init", "-q");
  project.git("add", ".");
  project.git("commit", "-qm", "Start");
  return project;
}

/** Returns the worktree's absolute path. */
export function addWorktree(project, path) {
  project.git("worktree", "add", "-q", "--detach", path);
  project.write({ [`${path}/app/a.py`]: `place = '${basename(path)}'\n` });
  return project.path(path);
}
