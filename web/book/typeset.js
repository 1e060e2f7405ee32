// Reads each page's formulas as JSON, and prints them as HTML. Pages then need no math script.
import { readFileSync } from "node:fs";
import process from "node:process";
import katex from "katex";

const TOKEN = /\\(?:left|right)(?![a-z])\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\.|./gs;
const OPENS = /^(?:[{(]|\\begin|\\left[^a-z].*)$/s;
const CLOSES = /^(?:[})]|\\end|\\right[^a-z].*)$/s;
const WHOLE = /\\tag|\\(?:over|choose|color|not)\b|\\begin\{(?:align|equation|gather)\*?\}/;
const SHORT_EVENT = /\bP\([^(){}]{1,16}\)/g; // such as P(X = 7), which must not break at its sign
// Markup that neither a browser nor a screen reader uses, such as a copy of the TeX.
const UNREAD = /<annotation.*?<\/annotation>|<\/?semantics>| xmlns="[^"]*"/gs;

/** Cut TeX before each token that `at` matches, outside of any brackets. @param {string} tex @param {RegExp} at */
function split(tex, at) {
  const pieces = [""];
  let depth = 0;
  for (const [token] of tex.matchAll(TOKEN)) {
    if (depth === 0 && at.test(token)) pieces.push("");
    depth += Number(OPENS.test(token)) - Number(CLOSES.test(token));
    pieces[pieces.length - 1] += token;
  }
  return depth === 0 ? pieces : [tex];
}

/** @param {string} tex */
function render(tex, displayMode = false) {
  const html = katex.renderToString(tex, { displayMode, strict: "ignore" });
  return html.replace(UNREAD, "");
}

/** Braces keep a short formula on one line. @param {string} tex */
function inline(tex) {
  const isShort = tex.replace(/\\text\{\W+\}$/, "").length < 16; // not counting its punctuation
  return render(isShort ? `{${tex}}` : tex.replace(SHORT_EVENT, "{$&}"));
}

/**
 * A displayed formula, in pieces that stay whole if they can. On a phone it then breaks as it
 * would in a book: between formulas that stand side by side, or else before an equals sign.
 * @param {string} tex
 */
function display(tex) {
  if (WHOLE.test(tex) || split(tex, /^\\\\$/).length > 1) return render(tex, true);
  const clauses = split(tex, /^\\q?quad$/).map((clause) => clause.replace(/^\\q?quad/, "").trim());
  const steps = (/** @type {string} */ clause) =>
    split(clause, /^(?:=|\\approx)$/).map((step, later) =>
      render(`\\displaystyle ${later ? "{}" : ""}${step}`),
    );
  const spans = clauses.filter(Boolean).map((clause) => `<span>${steps(clause).join("")}</span>`);
  return `<span class="clauses">${spans.join("")}</span>`;
}

/** @param {string} page @param {{tex: string, display: boolean}} formula */
function typeset(page, formula) {
  try {
    return formula.display ? display(formula.tex) : inline(formula.tex);
  } catch (error) {
    console.error(`In ${page}: ${formula.tex}\n${error}`);
    process.exit(1);
  }
}

/** @type {Record<string, {tex: string, display: boolean}[]>} */
const pages = JSON.parse(readFileSync(0, "utf-8"));
const made = Object.entries(pages).map(([page, formulas]) => [
  page,
  formulas.map((formula) => typeset(page, formula)),
]);
process.stdout.write(JSON.stringify(Object.fromEntries(made)));
