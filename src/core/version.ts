/** The release, which the package manifests repeat. */
export const VERSION = "0.2.0";
