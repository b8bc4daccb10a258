/** Which files hold credentials. They are in no index, no output and no request to a model. */
import { nameOf } from "./paths.ts";
import { decode } from "./text.ts";

const SECRET_PATH = new RegExp(
  "(?:^|/)(?:" + [
    String.raw`\.env(?:[._-][^/]*|rc|~)?`,
    String.raw`[^/]+\.(?:env|pem|key|ppk|p8|p12|pfx|jks|keystore|kdbx|tfstate|tfstate\.backup)`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?`,
    String.raw`[._]netrc`,
    String.raw`\.(?:npmrc|pypirc|pgpass|htpasswd|dockercfg|git-credentials|vault-token|s3cfg|my\.cnf|dev\.vars)`,
    String.raw`\.(?:aws|gem|cargo)/credentials(?:\.toml)?`,
    String.raw`\.docker/config\.json`,
    String.raw`\.kube/config`,
    String.raw`\.git/(?:modules/.+/|worktrees/[^/]+/)?config(?:\.worktree)?`,
  ].join("|") + ")$",
  "i",
);

/** Files that show which settings exist, without their values. */
const TEMPLATE = /[._-](?:example|sample|template|tmpl|dist)(?:\.env)?$|(?:^|\/)(?:example|sample|template)\.env$/i;

/** What editors and file managers add to the name of a copy: a mark at its end, or a `#` on each side. */
const COPY_MARK = /(?:~|\.(?:bak|old|orig|backup|save)| copy(?: \d+)?| \(\d+\))$|^#(.+)#$/is;

/** A chain of certificates may stand before the key. */
export const SECRET_HEAD_BYTES: number = 2 ** 16;
const JSON_HEAD_BYTES = 8000;

const KEY_FILE =
  /^(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|---- BEGIN SSH2 ENCRYPTED PRIVATE KEY|PuTTY-User-Key-File|AGE-SECRET-KEY-)/m;
const SERVICE_ACCOUNT = /"private_key"\s*:\s*"-----BEGIN/;
/** How such files start: with a PEM block, its attributes or a comment on it, or as JSON. */
const KEY_FILE_START = /^\s*(?:----|PuTTY-|AGE-|Bag Attributes|# created: |# public key: |\{)/;

function hasSecretName(path: string): boolean {
  return SECRET_PATH.test(path) && !TEMPLATE.test(path);
}

export function isSecretPath(path: string): boolean {
  if (hasSecretName(path)) return true;
  const name = nameOf(path);
  return COPY_MARK.test(name) && isSecretPath(path.slice(0, -name.length) + name.replace(COPY_MARK, "$1"));
}

/** Whether a file that starts with these bytes is a private key, whatever its name. */
export function isSecretContent(bytes: Uint8Array): boolean {
  const start = decode(bytes.subarray(0, 48));
  if (!KEY_FILE_START.test(start)) return false;
  const text = decode(bytes.subarray(0, start.trimStart().startsWith("{") ? JSON_HEAD_BYTES : SECRET_HEAD_BYTES));
  return KEY_FILE.test(text) || SERVICE_ACCOUNT.test(text);
}
