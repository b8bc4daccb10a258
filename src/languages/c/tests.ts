/** The commands of CTest and Meson. */
import type { Command, Test } from "../language.ts";
import { stemOf } from "../../workspace/paths.ts";
import { nearestFile } from "../shared/files.ts";

export function testCommand({ repo, path, definition, names }: Test): Command | undefined {
  const pattern = definition ? definition.symbol.replaceAll("::", ".") : stemOf(path);
  if (nearestFile(repo, path, "CMakeLists.txt")) {
    const isRegistered = definition?.kind === "test" && names.length > 1;
    return { words: ["ctest", "--test-dir", "build", "--no-tests=error", "-R", isRegistered ? pattern : stemOf(path)] };
  }
  if (nearestFile(repo, path, "meson.build")) return { words: ["meson", "test", "-C", "build"] };
}
