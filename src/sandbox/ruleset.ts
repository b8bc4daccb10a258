/** Turns a job's grants into Landlock's rules, and adds what Bun itself opens while it carries them out. */
import { appendText } from "../host/append.ts";
import type { Ruleset } from "../host/landlock.ts";
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { grantsFor, type Needs } from "./grants.ts";
import { usualRuleFiles } from "./usual_rule_files.ts";

/** Bun reads its own use of memory, a resident process the list of mounts, and SQLite a seed. */
const RUNTIME_FILES = ["/proc/self", "/dev/urandom"];
/** The C library finds a host's address through these files, and through modules that it loads when they are needed. */
const NAME_SERVICE_FILES = [
  ...["hosts", "host.conf", "resolv.conf", "nsswitch.conf", "gai.conf", "ld.so.cache"].map((name) => `/etc/${name}`),
  ...["/lib", "/lib64", "/usr/lib", "/usr/lib64"],
];
const CERTIFICATE_FOLDERS = ["/etc/ssl/certs", "/etc/pki/tls/certs", "/etc/pki/ca-trust", "/usr/share/ca-certificates"];
const CERTIFICATE_VARIABLES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"];
const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];
const DNS_PORT = 53;

/** A rule can name only what exists, so the job's folders and its trajectory file are made first. */
function create(path: string, isFile: boolean): void {
  try {
    if (isFile) appendText(path, "");
    else host.makePrivateFolder(path);
  } catch {
    // The job meets the same failure, and handles it as it would without a sandbox.
  }
}

function proxyPorts(): number[] {
  return PROXY_VARIABLES.flatMap((name) => host.env(name) || []).flatMap((address) => {
    const url = URL.parse(address.includes("://") ? address : `http://${address}`);
    return url ? Number(url.port || (url.protocol === "https:" ? 443 : 80)) : [];
  });
}

export function rulesetFor(needs: Needs, settings: Settings): Ruleset {
  const { read, write, net } = grantsFor(needs, settings);
  // The trajectory file is granted under two names, and exists under both once it has been made under the first.
  for (const path of needs.buildsNoIndex ? [] : write) if (!host.info(path)) create(path, path === needs.trajectory);
  read.push(...RUNTIME_FILES, ...needs.roots.flatMap(usualRuleFiles));
  // Landlock knows ports, and not hosts.
  const ports = net.filter((address) => !address.startsWith("unix:")).map((address) =>
    Number(address.split(":").pop())
  );
  if (ports.length > 0) read.push(...NAME_SERVICE_FILES);
  if (needs.server) {
    read.push(...CERTIFICATE_FOLDERS, ...CERTIFICATE_VARIABLES.flatMap((name) => host.env(name) || []));
    ports.push(DNS_PORT, ...proxyPorts());
  }
  return { read, write, run: [], ports };
}
