/** Tells from its name whether a file is one that people write, whether or not there is a parser for it. */
import { extensionOf, nameOf } from "./paths.ts";

const CODE_ENDINGS = new Set(
  ("py pyi pyw pyx js jsx mjs cjs ts mts cts tsx vue svelte astro go rs java kt kts scala sc sbt groovy gradle clj " +
    "cljs c h cc cpp cxx c++ hh hpp hxx h++ ipp tpp inl cppm ixx cu cuh ino m mm cs csx fs vb rb rake gemspec ru erb " +
    "php phtml swift dart lua ex exs erl hs ml mli zig nim jl r pl pm pas f90 sol bsl os sql proto graphql tf asm " +
    "html htm css scss less md markdown mdx rst").split(" "),
);
/** Shell scripts are here because a file of environment variables is often one. */
const SETTINGS_ENDINGS = new Set(
  "sh bash zsh bats ps1 bat cmd json jsonc yaml yml toml ini cfg conf properties xml txt cmake mk".split(" "),
);
const SOURCE_NAME = /^(?:Makefile|Dockerfile|Rakefile|Gemfile|Podfile|Vagrantfile|SConstruct|SConscript)$/i;

/** A program, a page or a document, as opposed to settings or data. */
export function isCodePath(path: string): boolean {
  return CODE_ENDINGS.has(extensionOf(path));
}

/** Code, a script or settings. */
export function isSourcePath(path: string): boolean {
  return isCodePath(path) || SETTINGS_ENDINGS.has(extensionOf(path)) || SOURCE_NAME.test(nameOf(path));
}
