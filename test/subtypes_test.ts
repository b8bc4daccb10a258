/** `subtypes`: declared bases, implicit interfaces and implementation blocks. */
import assert from "node:assert/strict";
import { GraphProject } from "./support/graph.ts";

async function subtypes(project, name) {
  const { results } = await project.ask("subtypes", { name });
  return results.map(({ symbol, confidence }) => confidence === "name" ? `${symbol}?` : symbol).sort();
}

Deno.test("a Go type implements an interface by its own methods and by those that it embeds", async () => {
  using project = new GraphProject({
    "go.mod": "module example.test/m\n",
    "port/port.go": `package port
import "io"
type Opener interface { Open(name, mode string) (*File, error) }
type Device interface {
  Opener
  Close() error
}
type Stream interface {
  io.Reader
  Close() error
}
type File struct{}
`,
    "disk/disk.go": `package disk
type Disk struct{}
type Wrapped struct{ *Disk }
type opens struct{}
type closes struct{}
type Joined struct {
  opens
  closes
}
type Shop struct{}
`,
    "disk/methods.go": `package disk
import "example.test/m/port"
func (d *Disk) Open(
  path string,
  how string,
) (file *port.File, err error) { return }
func (d *Disk) Close() error { return nil }
func (opens) Open(string, string) (*port.File, error) { return nil, nil }
func (closes) Close() error { return nil }
func (Shop) Open(hour, minute int) (*port.File, error) { return nil, nil }
func (Shop) Close() {}
type Pipe struct{}
func (Pipe) Read(b []byte) (int, error) { return 0, nil }
func (Pipe) Close() error { return nil }
`,
  });
  assert.deepEqual(await subtypes(project, "Device"), ["Disk", "Joined", "Wrapped"]);
  assert.deepEqual(await subtypes(project, "Opener"), ["Device", "Disk", "Joined", "Wrapped", "opens"]);
  assert.deepEqual(await subtypes(project, "Opener.Open"), ["Disk.Open", "opens.Open"]);
  assert.deepEqual(await subtypes(project, "Stream"), ["Pipe?"]);
  const { results } = await project.ask("refs", { name: "Opener.Open" });
  assert.deepEqual(results.filter(({ kind }) => kind === "override").map(({ symbol }) => symbol), [
    "Disk.Open",
    "opens.Open",
  ]);
});

Deno.test("Go signatures are compared with their packages, and a pointer receiver is named", async () => {
  using project = new GraphProject({
    "go.mod": "module example.test/m\n",
    "port/port.go": `package port
import "text/template"
type File struct{}
type Printer interface { Print(f File, t *template.Template, done func(n int) error) }
type Sealed interface { seal() }
type Inside struct{}
func (Inside) seal() {}
`,
    "disk/disk.go": `package disk
import (p "example.test/m/port"; text "text/template"; "html/template")
type File struct{}
type Value struct{}
type Pointer struct{}
type Holder struct{ Pointer }
type OwnFile struct{}
type Html struct{}
type OtherCallback struct{}
func (Value) Print(f p.File, t *text.Template, done func(int) error) {}
func (*Pointer) Print(f p.File, t *text.Template, done func(count int) error) {}
func (OwnFile) Print(f File, t *text.Template, done func(int) error) {}
func (Html) Print(f p.File, t *template.Template, done func(int) error) {}
func (OtherCallback) Print(f p.File, t *text.Template, done func(string)) {}
func (Value) seal() {}
`,
  });
  const { results } = await project.ask("subtypes", { name: "Printer" });
  assert.deepEqual(results.map(({ symbol, reason }) => `${symbol} ${reason}`).sort(), [
    "Holder extends Pointer",
    "Pointer implements Printer as *Pointer",
    "Value implements Printer",
  ]);
  assert.deepEqual(await subtypes(project, "Sealed"), ["Inside"]);
});

Deno.test("a Rust trait is implemented in any file, and for types from outside", async () => {
  using project = new GraphProject({
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": "mod glue;\npub trait Draw { fn draw(&self); }\npub struct Dot;\nimpl Dot { fn draw(&self) {} }\n",
    "src/glue.rs": `use crate::{Dot, Draw};
impl Draw for Dot {
    fn draw(&self) {}
}
impl<T: Into<u8>> Draw for Vec<T> {
    fn draw(&self) {}
}
// impl Draw for Nothing {}
`,
  });
  assert.deepEqual(await project.files("subtypes", { name: "Draw" }), [
    "src/glue.rs:2",
    "src/glue.rs:5",
    "src/lib.rs:3",
  ]);
  assert.deepEqual(await project.files("subtypes", { name: "Draw::draw" }), ["src/glue.rs:3", "src/glue.rs:6"]);
});

Deno.test("subtypes follows heirs, also of a base from a library, and says when there are none", async () => {
  using project = new GraphProject({
    "a.py":
      "import lib\nclass A(lib.Model):\n  def save(self): pass\nclass B(A): pass\nclass C(B):\n  def save(self): pass\n",
  });
  assert.deepEqual(await subtypes(project, "lib.Model"), ["A?", "B?", "C?"]);
  assert.deepEqual(await subtypes(project, "A.save"), ["C.save"]);
  assert.deepEqual((await project.ask("subtypes", { name: "C" })).notes, ["nothing extends or implements C"]);
});

Deno.test("a method of an anonymous class or an object literal is an override by name", async () => {
  using project = new GraphProject({
    "Job.java":
      "interface Job {\n  void exec();\n}\nclass B {\n  Job make() {\n    return new Job() {\n      public void exec() {}\n    };\n  }\n}\n",
    "a.ts":
      "interface Repo {\n  load(): void;\n}\nconst fake: Repo = {\n  load() {},\n};\nconst other = {\n  load() {},\n};\n",
  });
  for (
    const [name, declared, overridden] of [["Job.exec", "Job.java:2", "Job.java:7"], ["Repo.load", "a.ts:2", "a.ts:5"]]
  ) {
    assert.deepEqual(await project.files("subtypes", { name }), [overridden]);
    assert.deepEqual(await project.files("refs", { name }), [declared, overridden]);
  }
});
