/** Maps a file in another process, which closes its descriptor and then writes each word that it is sent. */
export function mapInChild(path) {
  const script = `
    const { symbols: libc } = Deno.dlopen("libc.so.6", {
      open: { parameters: ["buffer", "i32"], result: "i32" },
      close: { parameters: ["i32"], result: "i32" },
      mmap: { parameters: ["pointer", "usize", "i32", "i32", "i32", "i64"], result: "pointer" },
    });
    const [O_RDWR, READ_AND_WRITE, SHARED] = [2, 3, 1];
    const file = libc.open(new TextEncoder().encode(Deno.args[0] + "\\0"), O_RDWR);
    const page = Deno.UnsafePointerView.getArrayBuffer(libc.mmap(null, 4096n, READ_AND_WRITE, SHARED, file, 0n), 4096);
    libc.close(file);
    for await (const word of Deno.stdin.readable) {
      new Uint8Array(page).set(word);
      console.log("done");
    }`;
  const options = { args: ["eval", "--no-config", script, path], stdin: "piped", stdout: "piped" };
  const child = new Deno.Command(Deno.execPath(), options).spawn();
  const [stdin, stdout] = [child.stdin.getWriter(), child.stdout.getReader()];
  return {
    write: (word) => stdin.write(new TextEncoder().encode(word)).then(() => stdout.read()),
    [Symbol.asyncDispose]: () => Promise.all([stdin.close(), stdout.cancel(), child.status]),
  };
}
