/** The release, which the package manifests repeat. */
export const VERSION = "0.1.1";
