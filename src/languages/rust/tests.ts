/** The command of `cargo test`, which passes over ignored tests and those of features that are off. */
import type { Command, Test } from "../language.ts";
import { nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import { readCargo } from "./cargo.ts";
import { nearestFile } from "../shared/files.ts";
import { declarationsAbove } from "./module_tree.ts";
import { option, relativeTo } from "../shared/command.ts";

/** Cargo runs the tests of examples and benchmarks only if they are named. */
const UNTESTED_TARGET = /^(example|bench)e?s\/(?:[^/]+|[^/]+\/main)\.rs$/;

/** The attributes of the test, of the modules around it and of its file. */
function attributesOf(test: Test): string {
  const { repo, path } = test;
  const source = repo.source(path);
  const lines = test.scopes.flatMap(({ startLine, nameLine }) => source.lines(startLine, nameLine));
  const ofModules = declarationsAbove(repo, path).map(({ attributes }) => attributes);
  return [...lines, ...source.text.match(/^#!\[cfg\([^\]]*\]/gm) ?? [], ...ofModules].join("\n");
}

function featuresIn(attributes: string): string[] {
  const conditions = (attributes.match(/\[cfg\([^\]]*\]/g) ?? []).join("").replace(
    /\bnot\((?:[^()]|\([^()]*\))*\)/g,
    "",
  );
  return [...conditions.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([, feature]) => feature!);
}

export function testCommand(test: Test): Command {
  const { repo, path, names } = test;
  const manifest = nearestFile(repo, path, "Cargo.toml");
  const crate = readCargo(repo, manifest);
  const folder = parentOf(manifest ?? "");
  const file = relativeTo(folder, path);
  const attributes = attributesOf(test);
  const name = nameOf(file) === "main.rs" ? nameOf(parentOf(file)) : stemOf(file);
  const target = crate?.targets.find((one) => one.path === undefined ? one.name === name : one.path === file);
  const features = new Set([...featuresIn(attributes), ...target?.requiredFeatures ?? []]);
  const [, kind] = UNTESTED_TARGET.exec(file) ?? [];
  return {
    // From its own folder, a crate is found whether or not a workspace lists it.
    folder,
    words: [
      ...["cargo", "test", ...option("-p", crate?.name), ...option("--features", [...features].join(","))],
      ...kind ? [`--${kind}`, target?.name ?? name] : [],
      ...names.length > 0 ? [names.join("::")] : [],
      ...attributes.includes("#[ignore") ? ["--", "--include-ignored"] : [],
    ],
  };
}
