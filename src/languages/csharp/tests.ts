/** The command of `dotnet test`. */
import type { Command, Test } from "../language.ts";
import { stemOf } from "../../workspace/paths.ts";
import { relativeTo } from "../shared/command.ts";
import { filesIn, foldersAround } from "../shared/files.ts";

export function testCommand({ repo, path, names }: Test): Command {
  const project = foldersAround(path).flatMap((folder) => filesIn(repo, folder)).find((file) =>
    file.endsWith(".csproj")
  );
  const filter = `FullyQualifiedName~${names.slice(-2).join(".") || stemOf(path)}`;
  return { words: ["dotnet", "test", ...project ? [relativeTo("", project)] : [], "--filter", filter] };
}
