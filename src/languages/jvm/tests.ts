/** The commands of Maven, Gradle and sbt. */
import type { Command, Repository, Test } from "../language.ts";
import { childOf, parentOf, stemOf } from "../../workspace/paths.ts";
import { relativeTo } from "../shared/command.ts";
import { foldersAround, nearestFile } from "../shared/files.ts";

const GRADLE_FILES = ["build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle"];
/** The groups are a Gradle project's folder and the source set of a file in it. */
const SOURCE_SET = /^(?:(.*)\/)?src\/(\w*[tT]est\w*)\/(?:java|kotlin|scala|groovy)\//;

/** What a runner is to select. Without `method`, it is all tests of the class. */
interface Selection {
  type: string;
  method?: string;
}

function selectionOf(test: Test): Selection {
  const { repo, path, definition, scopes, names } = test;
  const method = definition?.kind === "method" ? definition.name : undefined;
  const owner = method ? scopes.at(-2) : undefined;
  // The tests of an abstract class or an interface run under the names of its subclasses.
  const isInherited = owner && /\b(?:abstract|interface)\b/.test(repo.source(path).line(owner.nameLine) ?? "");
  if (isInherited) return { type: "*", method };
  const classes = method ? names.slice(0, -1) : definition?.kind === "class" ? names : [];
  return { type: [test.package, classes.join("$") || stemOf(path)].filter(Boolean).join("."), method };
}

/** The project's own wrapper script as it is run from `folder`, or else the installed program. */
function programIn(repo: Repository, folder: string, wrapper: string, installed: string): string {
  const steps = foldersAround(childOf(folder, wrapper)).findIndex((around) => repo.has(childOf(around, wrapper)));
  return steps < 0 ? installed : `${"../".repeat(steps) || "./"}${wrapper}`;
}

/** The folder of the outermost project that has this one among its modules, directly or not. */
function mavenRootOf(repo: Repository, module: string): string {
  let root = module;
  for (const folder of foldersAround(module)) {
    const pom = childOf(folder, "pom.xml");
    if (repo.has(pom) && repo.source(pom).text.includes(`<module>${relativeTo(folder, root)}</module>`)) root = folder;
  }
  return root;
}

function dependsOnOwnGroup(pom: string): boolean {
  const groups = Array.from(pom.matchAll(/<groupId>([^<]*)/g), ([, group]) => group!);
  return groups.slice(1).some((group) => group === groups[0] || /^\$\{project\./.test(group));
}

function withHash({ type, method }: Selection): string {
  return method ? `${type}#${method}` : type;
}

function maven(repo: Repository, pom: string, selection: Selection): Command {
  const module = parentOf(pom);
  // Alone, a module is built against the installed copies of the others, which are missing or out of date.
  const folder = dependsOnOwnGroup(repo.source(pom).text) ? mavenRootOf(repo, module) : module;
  const withOthers = ["-pl", relativeTo(folder, module), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"];
  const selected = `-Dtest=${withHash(selection)}`;
  return {
    folder,
    words: [programIn(repo, folder, "mvnw", "mvn"), "test", ...folder === module ? [] : withOthers, selected],
  };
}

/** A source set is run by the task of its own name, except in Android and in Kotlin's shared code. */
function gradleTaskOf(sourceSet: string, isAndroid: boolean): string {
  if (sourceSet === "commonTest") return "jvmTest";
  if (sourceSet === "testFixtures") return "test";
  return isAndroid && /^(?:test|androidUnitTest)$/.test(sourceSet) ? "testDebugUnitTest" : sourceSet;
}

function gradle({ repo, path }: Test, script: string, { type, method }: Selection): Command {
  const [, project = "", sourceSet = "test"] = SOURCE_SET.exec(path) ?? [];
  // A project need not have a script of its own.
  const folder = project.length > parentOf(script).length ? project : parentOf(script);
  const program = programIn(repo, folder, "gradlew", "gradle");
  if (sourceSet === "androidTest") {
    const selected = `-Pandroid.testInstrumentationRunnerArguments.class=${withHash({ type, method })}`;
    return { folder, words: [program, "connectedAndroidTest", selected] };
  }
  const task = gradleTaskOf(sourceSet, /^android ?\{/m.test(repo.source(script).text));
  return { folder, words: [program, task, "--tests", method ? `${type}.${method}` : type] };
}

export function testCommand(test: Test): Command {
  const { repo, path } = test;
  const selection = selectionOf(test);
  const manifest = nearestFile(repo, path, "pom.xml", ...GRADLE_FILES, "build.sbt");
  if (manifest === undefined) return { words: ["mvn", "test", `-Dtest=${withHash(selection)}`] };
  if (manifest.endsWith("pom.xml")) return maven(repo, manifest, selection);
  if (manifest.endsWith(".sbt")) return { folder: parentOf(manifest), words: ["sbt", `testOnly *${selection.type}`] };
  return gradle(test, manifest, selection);
}
