// Writes each page of docs/ as dist/manual-NAME.html, so that the page's manual works wherever the
// page does, offline too.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Marked } from "marked";

const docs = fileURLToPath(new URL("../docs", import.meta.url));
const published = (name) => `manual-${name.replace(/\.md\b/, ".html")}`;
/** As GitHub makes them, since the pages link to each other's headings. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");

const markdown = new Marked({
  walkTokens(token) {
    if (!["link", "image"].includes(token.type) || /^(https?:|#)/.test(token.href)) return;
    // A file of the repository is not published.
    if (token.href.startsWith("..")) token.type = "strong";
    else token.href = published(token.href);
  },
  renderer: {
    heading({ depth, text, tokens }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
});

/** Gives the names of the files that it wrote. */
export function writeManual(outdir) {
  const names = readdirSync(docs).filter((name) => /\.(md|png|svg)$/.test(name));
  const pages = new Map();
  for (const name of names) {
    if (name.endsWith(".md")) pages.set(name, readFileSync(join(docs, name), "utf8"));
    else copyFileSync(join(docs, name), join(outdir, published(name)));
  }
  const titleOf = (name) => markdown.parseInline(/^# (.*)/m.exec(pages.get(name))[1]);
  const contents = [...pages.keys()].map(
    (name) => `<a href="${published(name)}">${titleOf(name)}</a>`,
  );
  for (const [name, text] of pages) {
    const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${titleOf(name).replace(/<.*?>/g, "")} · mlir-webgpu</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<main>${markdown.parse(text).replace(/<(pre|table)>/g, '<$1 tabindex="0">')}</main>
<nav aria-label="The manual">${contents.join("\n")}</nav>
`;
    writeFileSync(join(outdir, published(name)), page);
  }
  return names.map(published);
}
