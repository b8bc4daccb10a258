/** The commands of pytest and of Django's runner. */
import type { Command, Repository, Test } from "../language.ts";
import { childOf, nameOf, parentOf } from "../../workspace/paths.ts";
import { foldersAround, nearestFile } from "../shared/files.ts";
import { relativeTo } from "../shared/command.ts";

const PYTEST_FILES = ["pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"];
/** Files that configure pytest if they have a section for it. */
const SHARED_FILES = ["pyproject.toml", "setup.cfg", "tox.ini"];
const PYTEST_SECTION = /^[ \t]*\[(?:tool[.:])?pytest[.\]]/m;
const PROJECT_FILES = [...PYTEST_FILES, ...SHARED_FILES, "setup.py", "manage.py"];

function usesPytest({ repo, path, definition, names }: Test): boolean {
  const { text } = repo.source(path);
  // Django's runner collects only classes.
  const isPlainFunction = definition
    ? names.length === 1 && definition.kind !== "class"
    : /^(?:async )?def test/m.test(text) && !/^class /m.test(text);
  if (isPlainFunction || text.includes("pytest")) return true;
  if (nearestFile(repo, path, "conftest.py", ...PYTEST_FILES)) return true;
  return foldersAround(path).flatMap((folder) => SHARED_FILES.map((name) => childOf(folder, name)))
    .some((file) => repo.has(file) && PYTEST_SECTION.test(repo.source(file).text));
}

/** `python -m` puts the project's folder on the path, so the project need not be installed. Bare `pytest` does not. */
function pytest({ repo, path, names }: Test): Command {
  const folder = projectFolder(repo, path);
  const sources = childOf(folder, "src");
  const hasSourceLayout = repo.hasFolder(sources) && !repo.has(childOf(sources, "__init__.py")) &&
    repo.paths.some((file) => file.startsWith(`${sources}/`) && file.endsWith(".py"));
  const selection = [relativeTo(folder, path), ...names].join("::");
  return { folder, words: [...hasSourceLayout ? ["PYTHONPATH=src"] : [], "python", "-m", "pytest", selection] };
}

/** A folder of tests may have settings of its own, which do not make it a project. */
function projectFolder(repo: Repository, path: string): string {
  const isProject = (folder: string) =>
    !/^tests?$/.test(nameOf(folder)) && PROJECT_FILES.some((name) => repo.has(childOf(folder, name)));
  return foldersAround(path).find(isProject) ?? "";
}

export function testCommand(test: Test): Command {
  const { repo, path, names } = test;
  const script = nearestFile(repo, path, "runtests.py", "manage.py");
  if (!script || usesPytest(test)) return pytest(test);
  const module = relativeTo(parentOf(script), path).replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".");
  const label = [module, ...names].join(".");
  return nameOf(script) === "manage.py"
    ? { folder: parentOf(script), words: ["python", "manage.py", "test", label] }
    : { words: ["python", relativeTo("", script), label] };
}

export function takesSeveral(): boolean {
  return true;
}
