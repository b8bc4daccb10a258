/** The commands of pytest and of Django's runner. */
import { childOf, nameOf, parentOf } from "../../workspace/paths.ts";
import { foldersAround, nearestFile } from "../modules/files.ts";
import { below, type Command, type Test } from "./command.ts";

const PYTEST_FILES = ["pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"];
/** Files that configure pytest if they have a section for it. */
const SHARED_FILES = ["pyproject.toml", "setup.cfg", "tox.ini"];
const PYTEST_SECTION = /^[ \t]*\[(?:tool[.:])?pytest[.\]]/m;
const PROJECT_FILES = [...PYTEST_FILES, ...SHARED_FILES, "setup.py", "manage.py"];

function usesPytest({ snapshot, path, found, names }: Test): boolean {
  const { text } = snapshot.source(path);
  // Django's runner collects only classes.
  const isPlainFunction = found
    ? names.length === 1 && found.definition.kind !== "class"
    : /^(?:async )?def test/m.test(text) && !/^class /m.test(text);
  if (isPlainFunction || text.includes("pytest")) return true;
  if (nearestFile(snapshot, path, "conftest.py", ...PYTEST_FILES)) return true;
  return foldersAround(path).flatMap((folder) => SHARED_FILES.map((name) => childOf(folder, name)))
    .some((file) => snapshot.has(file) && PYTEST_SECTION.test(snapshot.source(file).text));
}

/** `python -m` puts the project's folder on the path, so the project need not be installed. Bare `pytest` does not. */
function pytest({ snapshot, path, names }: Test): Command {
  const folder = projectFolder(snapshot, path);
  const sources = childOf(folder, "src");
  const hasSourceLayout = snapshot.hasFolder(sources) && !snapshot.has(childOf(sources, "__init__.py")) &&
    snapshot.paths.some((file) => file.startsWith(`${sources}/`) && file.endsWith(".py"));
  const selection = [below(folder, path), ...names].join("::");
  return { folder, words: [...hasSourceLayout ? ["PYTHONPATH=src"] : [], "python", "-m", "pytest", selection] };
}

/** A folder of tests may have settings of its own, which do not make it a project. */
function projectFolder(snapshot: Test["snapshot"], path: string): string {
  const isProject = (folder: string) =>
    !/^tests?$/.test(nameOf(folder)) && PROJECT_FILES.some((name) => snapshot.has(childOf(folder, name)));
  return foldersAround(path).find(isProject) ?? "";
}

export function python(test: Test): Command {
  const { snapshot, path, names } = test;
  const script = nearestFile(snapshot, path, "runtests.py", "manage.py");
  if (!script || usesPytest(test)) return pytest(test);
  const module = below(parentOf(script), path).replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".");
  const label = [module, ...names].join(".");
  return nameOf(script) === "manage.py"
    ? { folder: parentOf(script), words: ["python", "manage.py", "test", label] }
    : { words: ["python", below("", script), label] };
}
