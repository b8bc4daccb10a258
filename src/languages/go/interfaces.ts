/** What is needed to tell whether a Go type has the methods of an interface. */
import { withoutPackages } from "./signatures.ts";
import standard from "./standard_interfaces.json" with { type: "json" };

export { typesOf } from "./signatures.ts";

/** `scripts/go_interfaces.ts` writes the table. A key such as `.Body` stands for every member of that name. */
const METHODS = Map.groupBy(
  Object.entries({ ...standard.interfaces, Error: "error" })
    .flatMap(([methods, keys]) => keys.split(" ").map((key) => ({ key, methods }))),
  ({ key }) => key,
);

export function thirdPartyOf(origin: string): string | undefined {
  // Only a path that is not in the standard library starts with a host name.
  return /^(?:(?:github|gitlab)\.com\/[^/]+|golang\.org\/x|[\w-]+(?:\.[\w-]+)+)\/[\w-]+/.exec(origin)?.[0];
}

export function originOfMember(origin: string, member: string): string {
  return thirdPartyOf(origin) ? origin : `.${member}`;
}

export function interfacesOf(origin: string): string[][] {
  if (thirdPartyOf(origin)) return [[]];
  // In `net/http.DefaultClient.Transport`, only the name of the member counts.
  return METHODS.get(origin.replace(/^.+\.\w+(?=\.\w+$)/, ""))?.map(({ methods }) => methods.split(" ")) ?? [];
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function hasPointerReceiver(line: string): boolean {
  return /^func \([^)]*\*/.test(line);
}

export function isInterface(line: string): boolean {
  return /\binterface\s*\{/.test(line);
}

export function isStandardSignature(name: string, types: string[]): boolean {
  const signatures: Record<string, string> = standard.signatures;
  return signatures[name]?.split(" | ").includes(withoutPackages(types)) ?? false;
}
