/**
 * Linux's Landlock, by which a process gives up its own access to files and TCP ports for good. The names and values
 * are those of landlock(7). Only Bun uses it, since Deno has permissions of its own.
 */
import { type CFunction, cString, loadLibc } from "./libc.ts";

/** These calls have the same numbers on every processor. */
const [CREATE_RULESET, ADD_RULE, RESTRICT_SELF] = [444, 445, 446];
const CREATE_RULESET_VERSION = 1;
const [RULE_PATH_BENEATH, RULE_NET_PORT] = [1, 2];
const RESTRICT_SELF_TSYNC = 8;
const PR_SET_NO_NEW_PRIVS = 38;
const O_PATH = 0o10000000;

const Right = {
  EXECUTE: 0x1,
  WRITE_FILE: 0x2,
  READ_FILE: 0x4,
  READ_DIR: 0x8,
  REMOVE_DIR: 0x10,
  REMOVE_FILE: 0x20,
  MAKE_DIR: 0x80,
  MAKE_REG: 0x100,
  MAKE_SOCK: 0x200,
  TRUNCATE: 0x4000,
};
/** The kernel refuses any other right in a rule for something that is not a folder. */
const FILE_RIGHTS = Right.EXECUTE | Right.WRITE_FILE | Right.READ_FILE | Right.TRUNCATE;
const BIND_AND_CONNECT_TCP = 0x3;

/**
 * A rule belongs to an inode. `/proc` and 9P, by which WSL shows Windows's drives, can make a new inode for a path that
 * nothing holds open, so there a granted path is kept open. These are their numbers in statfs(2).
 */
const WITH_UNSTABLE_INODES = [0x9fa0, 0x01021997];
/** Room for a `struct statfs`, which starts with that number. */
const fileSystem = new Int32Array(64);

const RIGHTS_TO = {
  read: Right.READ_FILE | Right.READ_DIR,
  write: Right.WRITE_FILE | Right.TRUNCATE | Right.REMOVE_FILE | Right.REMOVE_DIR | Right.MAKE_REG | Right.MAKE_DIR |
    Right.MAKE_SOCK,
  run: Right.READ_FILE | Right.EXECUTE,
};

/** The first version of Landlock that limits TCP (Linux 6.7), and the first that binds every thread at once (7.0). */
export const FIRST_VERSION = { withPorts: 4, withAllThreads: 8 };

/** What stays allowed. A folder stands for all that is below it, and a path that leads nowhere is passed over. */
export interface Ruleset extends Record<keyof typeof RIGHTS_TO, string[]> {
  ports: number[];
}

let loaded: Record<"syscall" | "prctl" | "open" | "fstatfs" | "close", CFunction> | undefined;

function libc(): NonNullable<typeof loaded> {
  return loaded ??= loadLibc({
    syscall: ["usize", "pointer", "usize", "pointer", "usize"],
    prctl: ["i32", "usize", "usize", "usize", "usize"],
    open: ["buffer", "i32"],
    fstatfs: ["i32", "buffer"],
    close: ["i32"],
  });
}

/** The kernel's version of Landlock, or 0 if it has none or has it turned off. */
export function landlockVersion(): number {
  return Math.max(0, libc().syscall(CREATE_RULESET, 0, 0, CREATE_RULESET_VERSION, 0));
}

/** Every right over files that a version knows. Versions 2, 3 and 5 each added one to the first thirteen. */
function rightsKnownTo(version: number): number {
  return 2 ** (13 + [2, 3, 5].filter((added) => version >= added).length) - 1;
}

function checked(result: number, action: string): number {
  if (result < 0) throw new Error(`Landlock could not ${action}; FASTCONTEXT_SANDBOX=off runs without it`);
  return result;
}

function allowPath(ruleset: number, path: string, rights: number): void {
  const { close, fstatfs, open, syscall } = libc();
  const descriptor = open(cString(path), O_PATH);
  if (descriptor < 0) return;
  const add = (allowed: number): number =>
    syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, new Int32Array([allowed, 0, descriptor]), 0);
  // The first call fails for anything but a folder. Both fail for a pipe, which needs no rule.
  if (add(rights) < 0) add(rights & FILE_RIGHTS);
  fstatfs(descriptor, fileSystem);
  if (!WITH_UNSTABLE_INODES.includes(fileSystem[0]!)) close(descriptor);
}

/**
 * Takes away all that the rules do not allow. Before `FIRST_VERSION.withAllThreads` this binds only the calling thread
 * and whatever that starts afterwards.
 */
export function restrictSelf(rules: Ruleset, version: number): void {
  const { close, prctl, syscall } = libc();
  const known = rightsKnownTo(version);
  const limitsPorts = version >= FIRST_VERSION.withPorts;
  const handled = new Int32Array([known, 0, limitsPorts ? BIND_AND_CONNECT_TCP : 0, 0]);
  const ruleset = checked(syscall(CREATE_RULESET, handled, handled.byteLength, 0, 0), "make a ruleset");
  for (const access of ["read", "write", "run"] as const) {
    for (const path of new Set(rules[access])) allowPath(ruleset, path, RIGHTS_TO[access] & known);
  }
  for (const port of limitsPorts ? rules.ports : []) {
    const rule = new Int32Array([BIND_AND_CONNECT_TCP, 0, port, 0]);
    checked(syscall(ADD_RULE, ruleset, RULE_NET_PORT, rule, 0), `allow port ${port}`);
  }
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const flags = version >= FIRST_VERSION.withAllThreads ? RESTRICT_SELF_TSYNC : 0;
  checked(syscall(RESTRICT_SELF, ruleset, flags, 0, 0), "confine the process");
  close(ruleset);
}
