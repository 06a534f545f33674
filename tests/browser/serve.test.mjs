import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { galleyProgram, openPage, writeBook } from "./support.mjs";

const filler = "A paragraph that makes the page long.\n\n".repeat(120);
const chapter = `# Preview

\`\`\`cpp
#include <factor.hpp>
#include <fstream>
int count = 0;
std::ifstream("count.txt") >> count;
std::ofstream("written.log") << count;
book::value("product", factor * count);
\`\`\`

The product is [6](=product).

${filler}The end.
`;

async function until(condition) {
  for (let tries = 0; !condition(); tries += 1) {
    assert.ok(tries < 6000, `never happened: ${condition}`);
    await pause(20);
  }
}

async function serve(t, root, port = 0) {
  const child = spawn(galleyProgram(), port === null ? ["serve"] : ["serve", "--port", `${port}`], { cwd: root });
  t.after(() => child.kill());
  const server = { child, log: "", builds: () => server.log.match(/^(ok|failed): /gm)?.length ?? 0 };
  child.stderr.on("data", (text) => (server.log += text));
  await until(() => server.builds() > 0);
  server.url = server.log.match(/http:\/\/127\.0\.0\.1:\d+/)[0];
  server.port = Number(new URL(server.url).port);
  return server;
}

function saveByRename(file, text) {
  fs.writeFileSync(`${file}.tmp`, text);
  fs.renameSync(`${file}.tmp`, file);
}

async function statusOf(port, target, host) {
  const request = http.get({ host: "127.0.0.1", port, path: target, headers: { host } });
  const [response] = await once(request, "response");
  response.resume();
  return response.statusCode;
}

test("the preview follows chapters, headers and data, and keeps the reader's place", async (t) => {
  const root = writeBook({
    "book/book.toml": '[cpp]\ninclude = ["../headers"]\n',
    "book/chapters/page.md": chapter,
    "book/chapters/count.txt": "3",
    "headers/factor.hpp": "constexpr int factor = 2;\n",
  });
  const file = (name) => path.join(root, name);
  const server = await serve(t, file("book"));
  const { page } = await openPage(t, server.url, "page.html");
  page.setDefaultTimeout(120000);
  const panel = page.locator("#galley-diagnostics");

  await page.evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));
  saveByRename(file("book/chapters/page.md"), chapter.replace("The end.", "A new ending."));
  await page.getByText("A new ending.").waitFor();
  await page.waitForLoadState();
  assert.equal(await page.evaluate(() => scrollY), 1500);

  saveByRename(file("headers/factor.hpp"), "constexpr int factor = 4;\n");
  await panel.getByText("the text says 6, but product is 12").waitFor();
  assert.equal(await page.getByText("A new ending.").count(), 1);

  fs.writeFileSync(file("book/chapters/count.txt"), "5");
  await panel.getByText("product is 20").waitFor();

  fs.writeFileSync(file("book/book.toml"), "titel = '<b>'\n");
  await panel.getByText("titel = '<b>'").waitFor();
  fs.writeFileSync(file("book/book.toml"), '[cpp]\ninclude = ["../headers"]\n');

  // This build would take ten minutes; the next save must end it.
  const endless = `\`\`\`cpp timeout=600
#include <fstream>
#include <unistd.h>
std::ofstream("started.log") << "yes";
for (;;) pause();
\`\`\`\n`;
  fs.writeFileSync(file("book/chapters/page.md"), `${chapter}\n${endless}`);
  await until(() => fs.existsSync(file("book/chapters/started.log")));
  fs.writeFileSync(file("book/chapters/page.md"), chapter.replace("[6]", "[20]"));
  await page.getByText("The end.").waitFor();
  assert.equal(await panel.count(), 0);

  // What the snippet wrote beside its chapter starts no further build.
  await until(() => /^ok: [^\n]*\n$/m.test(server.log.split("\n").slice(-2).join("\n")));
  const builds = server.builds();
  await pause(700);
  assert.equal(server.builds(), builds);
  assert.ok(!fs.existsSync(file("book/_book")));
});

test("the preview serves only its site, only on loopback, only by its own name", async (t) => {
  const root = writeBook({ "book.toml": "", "chapters/page.md": "# Page\n", "notes.txt": "mine" });
  const { child, port } = await serve(t, root);
  const own = `localhost:${port}`;
  assert.equal(await statusOf(port, "/page.html", own), 200);
  for (const host of ["example.test", `localhost.example.test:${port}`]) {
    assert.equal(await statusOf(port, "/page.html", host), 403);
  }
  for (const target of ["/notes.txt", "/../notes.txt", "/%2e%2e/book.toml", `/${root}/notes.txt`]) {
    assert.equal(await statusOf(port, target, own), 404);
  }

  const hexPort = port.toString(16).toUpperCase().padStart(4, "0");
  const listening = fs
    .readFileSync("/proc/net/tcp", "utf8")
    .match(new RegExp(`\\w+:${hexPort}(?= 00000000:0000 0A)`, "g"));
  assert.deepEqual(listening, [`0100007F:${hexPort}`]);

  const second = spawnSync(galleyProgram(), ["serve", "--port", `${port}`], { cwd: root });
  assert.equal(second.status, 2);

  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
});

test("the preview follows references.bib, and macros that lie outside the book", async (t) => {
  const root = writeBook({
    "book/book.toml": '[math]\nmacros = "../notation/macros.tex"\n',
    "book/chapters/page.md": "# Page\n\n$\\name$ [@k]\n",
    "book/references.bib": "@book{k, title = {Ponds}}\n",
    "notation/macros.tex": "\\newcommand{\\name}{\\text{Frog}}\n",
  });
  const server = await serve(t, path.join(root, "book"));
  for (const [file, text, shown] of [
    ["book/references.bib", "@book{k, title = {Lakes}}\n", /Lakes/],
    ["notation/macros.tex", "\\newcommand{\\name}{\\text{Toad}}\n", /Toad/],
  ]) {
    const builds = server.builds();
    saveByRename(path.join(root, file), text);
    await until(() => server.builds() > builds);
    assert.match(await (await fetch(`${server.url}/page.html`)).text(), shown);
  }
});

test("the preview says when no build has passed yet, when it has stopped, and no longer once it is back", async (t) => {
  const root = writeBook({ "book.toml": "", "chapters/page.md": "# Page\n\n[1](=missing)\n" });
  const server = await serve(t, root);
  const { page } = await openPage(t, server.url, "page.html");
  const panel = page.locator("#galley-diagnostics");
  await panel.getByText("No build has passed yet").waitFor();

  saveByRename(path.join(root, "chapters/page.md"), "# Mended\n");
  await page.getByRole("heading", { name: "Mended" }).waitFor();
  server.child.kill("SIGINT");
  await page.getByText("The preview has stopped").waitFor();
  await serve(t, root, server.port);
  await panel.waitFor({ state: "detached" });
});

test("a second preview takes the next free port", async (t) => {
  const root = writeBook({ "chapters/page.md": "# Page\n" });
  const first = await serve(t, root, null);
  const second = await serve(t, root, null);
  assert.notEqual(second.port, first.port);
  assert.equal(await statusOf(second.port, "/page.html", "localhost"), 200);
});

test("the preview follows a dot-file that a snippet reads", async (t) => {
  const root = writeBook({
    "chapters/page.md": '# Page\n\n```cpp\nstd::cout << std::ifstream(".settings").rdbuf();\n```\n',
    "chapters/.settings": "before",
  });
  const server = await serve(t, root);
  fs.writeFileSync(path.join(root, "chapters/.settings"), "afterwards");
  await until(() => server.builds() > 1);
  assert.match(await (await fetch(`${server.url}/page.html`)).text(), /afterwards/);
});
