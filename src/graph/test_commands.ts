/** The shell command that runs one test from the work dir, by the manifests around it. */
import type { Snapshot } from "../index/snapshot.ts";
import { escaped } from "../search/plain_pattern.ts";
import { languageOf } from "../syntax/languages.ts";
import { parentOf, stemOf } from "../workspace/paths.ts";
import { filesIn, foldersAround, nearestFile } from "./modules/files.ts";
import { atManifest, below, type Command, option, type Test } from "./runners/command.ts";
import { ecmascript } from "./runners/ecmascript.ts";
import { go } from "./runners/go.ts";
import { python } from "./runners/python.ts";
import { rust } from "./runners/rust.ts";
import { type Found, ownersOf, partsOf, scopesOf } from "../resolve/symbols.ts";
import { shellWord } from "../workspace/shell_word.ts";

function escapedWithSlashes(name: string): string {
  return escaped(name).replaceAll("/", "\\/");
}

function jvm(test: Test): Command {
  const { snapshot, path, found, names } = test;
  const isMethod = found?.definition.kind === "method";
  const type = [found?.outline.package, (isMethod ? names.slice(0, -1).join("$") : "") || stemOf(path)].filter(Boolean)
    .join(".");
  return atManifest(test, ["pom.xml", "build.gradle.kts", "build.gradle", "build.sbt"], (_file, manifest) => {
    if (manifest.endsWith(".sbt")) return ["sbt", `testOnly *${type}`];
    if (!manifest.includes("gradle")) return ["mvn", "test", `-Dtest=${type}${isMethod ? `#${names.at(-1)}` : ""}`];
    const wrapper = nearestFile(snapshot, manifest, "gradlew");
    const up = wrapper && foldersAround(manifest).indexOf(parentOf(wrapper));
    const gradle = typeof up === "number" ? `${"../".repeat(up) || "./"}gradlew` : "gradle";
    return [gradle, "test", "--tests", isMethod ? `${type}.${names.at(-1)}` : type];
  });
}

function c({ snapshot, path, found, names }: Test): Command | undefined {
  const pattern = found ? partsOf(found.definition.symbol).join(".") : stemOf(path);
  if (nearestFile(snapshot, path, "CMakeLists.txt")) {
    const isRegistered = found?.definition.kind === "test" && names.length > 1;
    return { words: ["ctest", "--test-dir", "build", "-R", isRegistered ? pattern : stemOf(path)] };
  }
  if (nearestFile(snapshot, path, "meson.build")) return { words: ["meson", "test", "-C", "build"] };
}

function ruby(test: Test): Command {
  const { found } = test;
  return atManifest(test, ["Gemfile"], (file, manifest) => {
    const bundle = manifest ? ["bundle", "exec"] : [];
    if (file.endsWith("_spec.rb")) return [...bundle, "rspec", found ? `${file}:${found.definition.startLine}` : file];
    const name = found?.definition.kind === "class" ? undefined : found?.definition.name;
    return [
      ...bundle,
      "ruby",
      "-Ilib:test",
      file,
      ...option("-n", name && `/${escapedWithSlashes(name).replaceAll(" ", ".")}/`),
    ];
  });
}

const COMMANDS: Record<string, (test: Test) => Command | undefined> = {
  python,
  javascript: ecmascript,
  typescript: ecmascript,
  tsx: ecmascript,
  java: jvm,
  kotlin: jvm,
  scala: jvm,
  c,
  cpp: c,
  ruby,
  go,
  rust,
  csharp: ({ snapshot, path, names }) => {
    const project = foldersAround(path).flatMap((folder) => filesIn(snapshot, folder)).find((file) =>
      file.endsWith(".csproj")
    );
    const filter = `FullyQualifiedName~${names.slice(-2).join(".") || stemOf(path)}`;
    return { words: ["dotnet", "test", ...project ? [below("", project)] : [], "--filter", filter] };
  },
  php: (test) =>
    atManifest(test, ["composer.json"], (file) => {
      const runner = test.found?.definition.kind === "test" ? "pest" : "phpunit";
      return [`vendor/bin/${runner}`, ...option("--filter", test.names.at(-1)), file];
    }),
  swift: (test) =>
    atManifest(test, ["Package.swift"], (file) => ["swift", "test", "--filter", test.names.join("/") || stemOf(file)]),
  dart: (test) =>
    atManifest(test, ["pubspec.yaml"], (file) => {
      const tool = test.snapshot.source(test.path).text.includes("flutter_test") ? "flutter" : "dart";
      return [tool, "test", file, ...option("--plain-name", test.names.at(-1))];
    }),
  elixir: (test) =>
    atManifest(
      test,
      ["mix.exs"],
      (file) => ["mix", "test", test.found ? `${file}:${test.found.definition.nameLine}` : file],
    ),
  haskell: (test) =>
    atManifest(
      test,
      ["stack.yaml", "cabal.project"],
      (_file, manifest) => [manifest.endsWith("yaml") ? "stack" : "cabal", "test"],
    ),
  lua: ({ path, names }) => ({
    words: ["busted", below("", path), ...option("--filter", names.at(-1)?.replace(/[^\w\s]/g, "%$&"))],
  }),
  bash: ({ path, names }) =>
    path.endsWith(".bats")
      ? { words: ["bats", ...option("-f", names[0] && escapedWithSlashes(names[0])), below("", path)] }
      : { words: ["bash", below("", path)] },
  zig: ({ path, names }) => ({ words: ["zig", "test", below("", path), ...option("--test-filter", names.at(-1))] }),
};

function namesOf({ outline, definition }: Found): string[] {
  if (definition.kind !== "test" || definition.parent < 0) return [...ownersOf(definition), definition.name];
  const groups = scopesOf(outline, definition.parent).filter(({ kind }) => kind === "test" || kind === "class");
  return [...groups.reverse(), definition].map(({ name }) => name);
}

/** For a POSIX shell. Without `found` it runs the whole file. Undefined where the ecosystem has no usual runner. */
export function commandFor(snapshot: Snapshot, path: string, found?: Found): string | undefined {
  const command = COMMANDS[languageOf(path)?.name ?? ""]?.({
    snapshot,
    path,
    found,
    names: found ? namesOf(found) : [],
  });
  if (!command) return undefined;
  const line = command.words.map(shellWord).join(" ");
  return command.folder ? `cd ${shellWord(below("", command.folder))} && ${line}` : line;
}
