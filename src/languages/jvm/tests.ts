/** The commands of Maven, Gradle and sbt. */
import type { Command, Test } from "../language.ts";
import { parentOf, stemOf } from "../../workspace/paths.ts";
import { atManifest } from "../shared/command.ts";
import { foldersAround, nearestFile } from "../shared/files.ts";

export function testCommand(test: Test): Command {
  const { repo, path, definition, names } = test;
  const isMethod = definition?.kind === "method";
  const type = [test.package, (isMethod ? names.slice(0, -1).join("$") : "") || stemOf(path)].filter(Boolean)
    .join(".");
  return atManifest(test, ["pom.xml", "build.gradle.kts", "build.gradle", "build.sbt"], (_file, manifest) => {
    if (manifest.endsWith(".sbt")) return ["sbt", `testOnly *${type}`];
    if (!manifest.includes("gradle")) return ["mvn", "test", `-Dtest=${type}${isMethod ? `#${names.at(-1)}` : ""}`];
    const wrapper = nearestFile(repo, manifest, "gradlew");
    const up = wrapper && foldersAround(manifest).indexOf(parentOf(wrapper));
    const gradle = typeof up === "number" ? `${"../".repeat(up) || "./"}gradlew` : "gradle";
    return [gradle, "test", "--tests", isMethod ? `${type}.${names.at(-1)}` : type];
  });
}
