/** Which files hold credentials. They are in no index, no output and no request to a model. */
import { nameOf } from "./paths.ts";
import { isCodePath } from "./source_names.ts";
import { decodeUnguarded } from "./text.ts";

/** The formats in which settings are kept. A `secrets.py` or a `credentials.md` is source. */
const DATA = "(?:json|ya?ml|toml|ini|cfg|conf|config|properties|xml|csv|txt|env|edn|plist|tfvars)";
const STAGE =
  "(?:local|dev|development|prod|production|stage|staging|test|testing|ci|qa|uat|live|docker|auto|secrets?)";

const SECRET_NAME = new RegExp(
  "^(?:" + [
    // Environment variables.
    String.raw`\.env(?:[._-][^/]*|rc(?:\.[^/]*)?)?`,
    String.raw`[^/]+\.env(?:[._-]${STAGE})*`,
    String.raw`env(?:[._-]${STAGE})+`,
    String.raw`\.(?:flaskenv|renviron|secrets?|(?:dev|prod)\.vars)(?:\.[^/]*)?`,
    // Keys, key stores and Terraform's state.
    String.raw`[^/]+\.(?:pem|key|ppk|p8|p12|pfx|pkcs12|jks|jceks|bks|keystore|kdbx?|keytab|publishsettings)`,
    String.raw`[^/]+\.tfstate(?:\.\d+)?`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?`,
    // Files that are named for what they hold.
    String.raw`\.?(?:[^/]+[._-])?(?:secrets|credentials)(?:[._-]${STAGE})*\.${DATA}`,
    String.raw`secret(?:[._-]${STAGE})*\.${DATA}`,
    String.raw`\.?credentials|client_secrets?(?:[._-][^/]*)?\.json|service[_-]?account(?:[_-]?key)?\.json`,
    String.raw`(?:[^/]+[._-])?kubeconfig(?:[._-]${STAGE})*(?:\.${DATA})?`,
    String.raw`\.?vault[._-]pass(?:word)?(?:\.txt)?|(?:db|database|root|admin|mysql|postgres|redis)[._-]password\.txt`,
    String.raw`(?:key|keystore|signing)\.properties`,
    // The logins of tools.
    String.raw`[._]netrc`,
    String.raw`\.(?:npmrc|pypirc|pgpass|htpasswd|htdigest|dockercfg|dockerconfigjson|git-credentials|vault-token)`,
    String.raw`\.(?:s3cfg|boto|my\.cnf|mylogin\.cnf|pg_service\.conf|terraformrc|authinfo|databrickscfg|sentryclirc)`,
    String.raw`pgpass\.conf|rclone\.conf|credentials\.tfrc\.json|local\.settings\.json|sftp-config\.json`,
    // What was typed into a shell, passwords included.
    String.raw`\.(?:bash|zsh|sh|psql|mysql|python|node_repl)_history`,
  ].join("|") + ")$",
  "i",
);

/** Files that are recognised as credentials by their folder together with their name. */
const SECRET_PATH = new RegExp(
  "(?:^|/)(?:" + [
    String.raw`\.secrets/[^/]+|secrets/(?!test)[^/]*(?:password|token|secret|key)(?:\.txt)?`,
    String.raw`\.?composer/auth\.json|\.m2/settings\.xml|\.vscode/sftp\.json`,
    String.raw`\.docker/config\.json|\.config/gh/hosts\.yml|\.azure/(?:accessTokens|msal_token_cache)\.json`,
    String.raw`\.kube/config(?:[._-][^/]*)?`,
    String.raw`\.git/(?:modules/.+/|worktrees/[^/]+/)?config(?:\.worktree)?`,
  ].join("|") + ")$",
  "i",
);

/** The names of files that show which settings exist, without their values. */
const TEMPLATE =
  /(?:^|[._-])(?:examples?|samples?|template|tmpl|tpl|dist|schema|j2|jinja2?)(?:[._-]|$)|^\.env\.defaults$/i;
/** `example.com.key` is a key, whatever its name starts with. */
const KEY_ENDING = /\.(?:pem|key|ppk|p8|p12|pfx|jks|keystore)$|example\.(?:com|org|net)\b/i;
/** Files about secrets that hold none: translations, Helm's templates, workflows, and references to a vault. */
const ABOUT_SECRETS =
  /\/(?:(?:locales?|i18n|l10n|translations?|lang)\/[a-z]{2}(?:[_-]\w+)?|templates|\.github\/workflows)\/[^/.]+\.(?:json|ya?ml)$|(?:external|sealed)-secrets\.ya?ml$/i;
/** The one kind of code that is a credential file: Symfony and Laravel write the variables' values into it. */
const PHP_VARIABLES = /^\.env\b.*\.php$/i;

/** What editors and file managers add to the name of a copy: a mark at its end, or a `#` on each side. */
const COPY_MARK = /(?:~|\.(?:bak|old|orig|backup|save|\d+)| copy(?: \d+)?| \(\d+\))$|^#(.+)#$/is;

/** A chain of certificates may stand before the key. */
export const SECRET_HEAD_BYTES: number = 2 ** 16;
const JSON_HEAD_BYTES = 8000;

const KEY_FILE =
  /^(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|---- BEGIN SSH2 ENCRYPTED PRIVATE KEY|PuTTY-User-Key-File|AGE-SECRET-KEY-)/m;
const SERVICE_ACCOUNT = /"private_key"\s*:\s*"-----BEGIN/;
/** How such files start: with a PEM block, its attributes or a comment on it, or as JSON. */
const KEY_FILE_START = /^\s*(?:-{4,5} ?BEGIN |PuTTY-|AGE-|Bag Attributes|# created: |# public key: |\{\s*(?:"|$))/;

function hasSecretName(path: string): boolean {
  const name = nameOf(path);
  if (isCodePath(name) && !PHP_VARIABLES.test(name)) return false;
  if (!SECRET_NAME.test(name) && !SECRET_PATH.test(path)) return false;
  return (KEY_ENDING.test(name) || !TEMPLATE.test(name)) && !ABOUT_SECRETS.test(path);
}

export function isSecretPath(path: string): boolean {
  if (hasSecretName(path)) return true;
  const name = nameOf(path);
  return COPY_MARK.test(name) && isSecretPath(path.slice(0, -name.length) + name.replace(COPY_MARK, "$1"));
}

/** Whether a file that starts with these bytes is a private key, whatever its name. */
export function isSecretContent(bytes: Uint8Array): boolean {
  const start = decodeUnguarded(bytes.subarray(0, 48));
  if (!KEY_FILE_START.test(start)) return false;
  const text = decodeUnguarded(
    bytes.subarray(0, start.trimStart().startsWith("{") ? JSON_HEAD_BYTES : SECRET_HEAD_BYTES),
  );
  return KEY_FILE.test(text) || SERVICE_ACCOUNT.test(text);
}
