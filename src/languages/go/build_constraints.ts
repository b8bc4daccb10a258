/** Go's build constraints: what must be set for `go test` to compile a file. It skips other files silently. */
import { nameOf } from "../../workspace/paths.ts";

interface BuildSettings {
  /** Set only if the file would not be compiled on every common system and processor. */
  system?: string;
  processor?: string;
  tags: string[];
}

const UNIX = "linux darwin freebsd netbsd openbsd dragonfly solaris illumos aix android ios hurd".split(" ");
const SYSTEMS = [...UNIX.slice(0, 2), "windows", ...UNIX.slice(2), "plan9", "js", "wasip1", "zos"];
const PROCESSORS = "amd64 arm64 386 arm riscv64 ppc64 ppc64le s390x loong64 mips mipsle mips64 mips64le wasm".split(
  " ",
);
/** This many entries at the start of both lists are common: a developer's machine is likely to have them. */
const USUAL = 2;
const ALWAYS_SET = /^(?:gc|cgo|go1\.\d+)$/;
const MAX_TAGS = 8;
const MAX_TOKENS = 100;

/** The constraint in the comments before the package clause. The old `+build` lines count where there is no new one. */
function constraintOf(text: string): string {
  const header = text.slice(0, Math.max(0, text.search(/^package\s/m)));
  const old = [...header.matchAll(/^\/\/ ?\+build (.+)/gm)]
    .map(([, line]) => `(${line!.trim().replace(/\s+/g, "||").replaceAll(",", "&&")})`);
  return /^\/\/go:build\s(.+)/m.exec(header)?.[1] ?? old.join("&&");
}

function holds(tokens: string[], isSet: (tag: string) => boolean): boolean {
  let next = 0;
  const take = (token: string) => tokens[next] === token && ++next > 0;
  const operand = (): boolean => {
    if (take("!")) return !operand();
    if (!take("(")) return isSet(tokens[next++] ?? "");
    const value = anyOf();
    take(")");
    return value;
  };
  const allOf = (): boolean => {
    let value = operand();
    while (take("&&")) value = operand() && value;
    return value;
  };
  const anyOf = (): boolean => {
    let value = allOf();
    while (take("||")) value = allOf() || value;
    return value;
  };
  return tokens.length === 0 || anyOf();
}

/** Every subset of the tags, the smallest first. */
function subsetsOf(tags: string[]): string[][] {
  return tags.reduce<string[][]>((sets, tag) => [...sets, ...sets.map((set) => [...set, tag])], [[]])
    .sort((a, b) => a.length - b.length);
}

/** Undefined if no settings were found under which the file is compiled. */
export function buildSettingsFor(path: string, text: string): BuildSettings | undefined {
  const tokens = constraintOf(text).match(/[\p{L}\p{N}_.]+|&&|\|\||[!()]/gu) ?? [];
  if (tokens.length > MAX_TOKENS) return undefined;
  // A name such as `poll_linux_arm64_test.go` is a constraint too.
  const suffixes = nameOf(path).replace(/(?:_test)?\.go$/, "").split("_").slice(1);
  const processors = PROCESSORS.includes(suffixes.at(-1) ?? "") ? [suffixes.pop()!] : PROCESSORS;
  const systems = SYSTEMS.includes(suffixes.at(-1) ?? "") ? [suffixes.pop()!] : SYSTEMS;
  const isCustom = (token: string) =>
    /^[^&|!()]/.test(token) && !ALWAYS_SET.test(token) && ![...SYSTEMS, ...PROCESSORS, "unix"].includes(token);
  const choices = subsetsOf([...new Set(tokens.filter(isCustom))].slice(0, MAX_TAGS));
  const compiles = (system: string, processor: string, tags: string[]) =>
    systems.includes(system) && processors.includes(processor) &&
    holds(
      tokens,
      (tag) =>
        tag === "unix" ? UNIX.includes(system) : ALWAYS_SET.test(tag) || [system, processor, ...tags].includes(tag),
    );

  for (const system of systems) {
    for (const processor of processors) {
      const tags = choices.find((choice) => compiles(system, processor, choice));
      if (!tags) continue;
      const suitsUsualSystems = SYSTEMS.slice(0, USUAL).every((other) => compiles(other, processor, tags));
      const suitsUsualProcessors = PROCESSORS.slice(0, USUAL).every((other) => compiles(system, other, tags));
      return { tags, ...!suitsUsualSystems && { system }, ...!suitsUsualProcessors && { processor } };
    }
  }
}
