/** The names of the files of each type: ripgrep's types, 1C's, and names such as `rs` and `tsx` that people guess. */
import { InputError } from "../../workspace/errors.ts";

/** Each entry has the names of a type, a colon, and its globs. */
const TYPES = `
ada: *.adb *.ads; agda: *.agda *.lagda; aidl: *.aidl; alire: alire.toml; amake: *.bp *.mk;
asciidoc: *.adoc *.asc *.asciidoc; asm: *.S *.asm *.s; asp: *.ascx *.ascx.cs *.ascx.vb *.asp *.aspx *.aspx.cs *.aspx.vb;
ats: *.ats *.dats *.hats *.sats; avro: *.avdl *.avpr *.avsc; awk: *.awk;
bash sh shell: *.bash *.bashrc *.csh *.cshrc *.env *.ksh *.kshrc *.sh *.tcsh *.zsh .bash_login .bash_logout
.bash_profile .bashrc .cshrc .env .kshrc .login .logout .profile .tcshrc .zlogin .zlogout .zprofile .zshenv .zshrc
bash_login bash_logout bash_profile bashrc profile zlogin zlogout zprofile zshenv zshrc; bat batch: *.bat;
bazel: *.BUILD *.bazel *.bazelrc *.bzl BUILD MODULE.bazel WORKSPACE WORKSPACE.bazel WORKSPACE.bzlmod;
bitbake: *.bb *.bbappend *.bbclass *.conf *.inc; boxlang: *.bx *.bxm *.bxs; brotli: *.br; bsl: *.bsl *.os;
buildstream: *.bst; bzip2: *.bz2 *.tbz2; c: *.[chH] *.[chH].in *.cats; cabal: *.cabal; candid: *.did; carp: *.carp;
cbor: *.cbor; ceylon: *.ceylon; cfml: *.cfc *.cfm; clojure: *.clj *.cljc *.cljs *.cljx; cmake: *.cmake CMakeLists.txt;
cmd: *.bat *.cmd; cml: *.cml; coffeescript: *.coffee; config: *.cfg *.conf *.config *.ini;
container: *Containerfile* *Dockerfile*; coq rocq: *.v;
cpp: *.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh *.hh.in *.inl; creole: *.creole;
crystal: *.cr *.ecr Projectfile shard.yml; cs csharp: *.cs; cshtml: *.cshtml; csproj: *.csproj; css: *.css *.scss;
csv: *.csv; cuda: *.cu *.cuh; cython: *.pxd *.pxi *.pyx; d: *.d; dart: *.dart; devicetree: *.dts *.dtsi *.dtso;
dhall: *.dhall; diff: *.diff *.patch; dita: *.dita *.ditamap *.ditaval; docker: *Dockerfile*;
dockercompose: docker-compose.*.yml docker-compose.yml; dts: *.dts *.dtsi; dvc: *.dvc Dvcfile;
ebuild: *.ebuild *.eclass; edn: *.edn; elisp: *.el; elixir: *.eex *.ex *.exs *.heex *.leex *.livemd; elm: *.elm;
erb: *.erb; erlang: *.erl *.hrl; fennel: *.fnl; fidl: *.fidl; fish: *.fish; flatbuffers: *.fbs;
fortran: *.F *.F77 *.F90 *.F95 *.f *.f77 *.f90 *.f95 *.pfo; fsharp: *.fs *.fsi *.fsx; fut: *.fut;
gap: *.g *.gap *.gd *.gi *.tst; gdscript: *.gd; gleam: *.gleam; gn: *.gn *.gni; go golang: *.go; gprbuild: *.gpr;
gradle: *.gradle *.gradle.kts gradle-wrapper.* gradle.properties gradlew gradlew.bat; graphql: *.graphql *.graphqls;
groovy: *.gradle *.groovy; gzip: *.gz *.tgz; h: *.h *.hh *.hpp; haml: *.haml; hare: *.ha;
haskell: *.c2hs *.cpphs *.hs *.hsc *.lhs; hbs: *.hbs; hs: *.hs *.lhs; html: *.ejs *.htm *.html; hurl: *.hurl; hy: *.hy;
idris: *.idr *.lidr; janet: *.janet; java: *.java *.jsp *.jspx *.properties;
javascript js: *.cjs *.js *.jsx *.mjs *.vue; jinja: *.j2 *.jinja *.jinja2; jl julia: *.jl;
json: *.json *.sarif composer.lock; jsonl: *.jsonl; jsx: *.jsx; jupyter: *.ipynb *.jpynb; k: *.k;
kconfig: Kconfig Kconfig.*; kotlin kt: *.kt *.kts; lean: *.lean; less: *.less;
license: *[.-]LICEN[CS]E* AGPL-*[0-9]* APACHE-*[0-9]* BSD-*[0-9]* CC-BY-* COPYING COPYING[.-]* COPYRIGHT
COPYRIGHT[.-]* EULA EULA[.-]* GFDL-*[0-9]* GNU-*[0-9]* GPL-*[0-9]* LGPL-*[0-9]* LICEN[CS]E LICEN[CS]E[.-]* MIT-*[0-9]*
MPL-*[0-9]* NOTICE NOTICE[.-]* OFL-*[0-9]* PATENTS PATENTS[.-]* UNLICEN[CS]E UNLICEN[CS]E[.-]* agpl[.-]* gpl[.-]*
lgpl[.-]* licen[cs]e licen[cs]e.*; lilypond: *.ily *.ly; lisp: *.el *.jl *.lisp *.lsp *.sc *.scm; llvm: *.ll;
lock: *.lock package-lock.json; log: *.log; lua: *.lua; lz4: *.lz4; lzma: *.lzma; m4: *.ac *.m4;
make: *.mak *.mk Makefile.* [Gg][Nn][Uu]makefile [Gg][Nn][Uu]makefile.am [Gg][Nn][Uu]makefile.in [Mm]akefile
[Mm]akefile.am [Mm]akefile.in; mako: *.mako *.mao; man: *.[0-9][cEFMmpSx] *.[0-9lnpx];
markdown md: *.markdown *.md *.mdown *.mdwn *.mdx *.mkd *.mkdn; matlab: *.m;
meson: meson.build meson.options meson_options.txt; minified: *.min.css *.min.html *.min.js; mint: *.mint; mk: mkfile;
ml: *.ml; mojo: *.mojo; motoko: *.mo; msbuild: *.csproj *.fsproj *.proj *.props *.sln *.slnf *.targets *.vcxproj;
nim: *.nim *.nimble *.nimf *.nims; nix: *.nix; objc: *.h *.m; objcpp: *.h *.mm; ocaml: *.ml *.mli *.mll *.mly;
org: *.org *.org_archive; pants: BUILD; pascal: *.dpr *.inc *.lpr *.pas *.pp; pdf: *.pdf;
perl: *.PL *.perl *.pl *.plh *.plx *.pm *.t; php: *.php *.php3 *.php4 *.php5 *.php7 *.php8 *.pht *.phtml;
pkgbuild: PKGBUILD; po: *.po; pod: *.pod; postscript: *.eps *.ps; prolog: *.P *.pl *.pro *.prolog;
proto protobuf: *.proto; ps: *.cdxml *.ps1 *.ps1xml *.psd1 *.psm1; puppet: *.epp *.erb *.pp *.rb; purs: *.purs;
py python: *.py *.pyi; qmake: *.prf *.pri *.pro; qml: *.qml; qrc: *.qrc; qui: *.ui; r: *.R *.Rmd *.Rnw *.r *.rmd *.rnw;
racket: *.rkt; raku: *.p6 *.pl6 *.pm6 *.raku *.rakudoc *.rakumod *.rakutest;
rb ruby: *.gemspec *.rake *.rb *.rbw .irbrc Gemfile Rakefile config.ru; rdoc: *.rdoc; readme: *README README*;
reasonml: *.re *.rei; red: *.r *.red *.reds; rescript: *.res *.resi; robot: *.robot; rs rust: *.rs; rst: *.rst;
sass: *.sass *.scss; scala: *.sbt *.scala; scdoc: *.scd *.scdoc; scss: *.scss; seed7: *.s7i *.sd7;
slim: *.skim *.slim *.slime; smarty: *.tpl; sml: *.sig *.sml; solidity: *.sol; soy: *.soy; spark: *.spark; spec: *.spec;
sql: *.psql *.sql; ssa: *.ssa; stylus: *.styl; sv: *.h *.sv *.svh *.v *.vg; svelte: *.svelte *.svelte.ts; svg: *.svg;
swift: *.swift; swig: *.def *.i;
systemd: *.automount *.conf *.device *.link *.mount *.path *.scope *.service *.slice *.socket *.swap *.target *.timer;
taskpaper: *.taskpaper; tcl: *.tcl; tex: *.bib *.cls *.dtx *.ins *.ltx *.sty *.tex; texinfo: *.texi; textile: *.textile;
tf: *.terraform.lock.hcl *.terraformrc *.tf *.tf.json *.tfrc *.tfvars *.tfvars.json terraform.rc; thrift: *.thrift;
toml: *.toml Cargo.lock; ts typescript: *.cts *.mts *.ts *.tsx; tsx: *.tsx; twig: *.twig; txt: *.txt;
typoscript: *.ts *.typoscript; typst: *.typ; usd: *.usd *.usda *.usdc; v: *.v *.vsh; vala: *.vala; vb: *.vb; vcl: *.vcl;
verilog: *.sv *.svh *.v *.vh; vhdl: *.vhd *.vhdl; vim vimscript: *.vim .gvimrc .vimrc _gvimrc _vimrc gvimrc vimrc;
vue: *.vue; webidl: *.idl *.webidl *.widl; wgsl: *.wgsl; wiki: *.mediawiki *.wiki;
xml: *.dtd *.rng *.sch *.xhtml *.xjb *.xml *.xml.dist *.xsd *.xsl *.xslt; xz: *.txz *.xz; yacc: *.y;
yaml yml: *.yaml *.yml; yang: *.yang; z: *.Z; zig: *.zig;
zsh: *.zsh .zlogin .zlogout .zprofile .zshenv .zshrc zlogin zlogout zprofile zshenv zshrc; zstd: *.zst *.zstd`;

const GLOBS_BY_TYPE = new Map(
  TYPES.split(";").flatMap((entry) => {
    const [names, globs] = entry.split(":").map((words) => words.trim().split(/\s/));
    return names!.map((name) => [name, globs!] as const);
  }),
);

export function globsOfType(type: string): string[] {
  const globs = type === "all" ? [...GLOBS_BY_TYPE.values()].flat() : GLOBS_BY_TYPE.get(type);
  if (globs) return globs;
  throw new InputError(`unknown file type "${type}"; use --glob "*.${type}", or see --type-list`);
}

/** A line for each type, in order. */
export function listTypes(): string {
  return [...GLOBS_BY_TYPE.keys()].sort().map((name) => `${name}: ${GLOBS_BY_TYPE.get(name)!.join(", ")}\n`).join("");
}
