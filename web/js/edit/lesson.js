// A lesson that is being edited. Run replays it, and all that lies below an edit follows.
import { button } from "../live/parts.js";
import { exercises } from "../live/progress.js";
import { element } from "../shared/element.js";
import { Cell } from "./cell.js";
import { downloadWithEdits } from "./download.js";
import { restoreEdits } from "./restore.js";
import { mistakeBox } from "./results.js";
import * as runner from "./runner.js";
import { edits } from "./saved.js";

const CHANGED = "Out of date: the code has changed. Press Run.";
const WAITING = "Out of date: waiting to be run.";
const NOT_RUN = "Out of date: the run stopped before it got here.";
const ORIGINAL = "This shows the original lesson. The page can't redraw it with your edits.";
const WORDS = "You have edited this lesson. Its words still describe the original code.";
const UNSAVED = "This browser can't save your edits, so download them before you leave.";

/** @type {Lesson | undefined} */
let opened;

/** @param {string} name */
export async function openLesson(name) {
  const code = await runner.lessonCode();
  return (opened ??= new Lesson(name, code));
}

export class Lesson {
  running = new AbortController();
  words = element("p", "");

  /** @param {string} name @param {runner.Code} code */
  constructor(name, code) {
    this.name = name;
    /** @type {Cell[]} */
    this.cells = code.cells.map((published) => new Cell(this, published));
    const download = () => downloadWithEdits(name, this.cells);
    const buttons = [
      button("Download it", download),
      button("Reset the lesson", () => this.reset()),
    ];
    const row = element("div", "run-buttons no-print", ...buttons);
    this.notice = element("div", "notice edited", this.words, row);
    for (const link of document.querySelectorAll("a[download][href$='.ipynb']")) {
      link.addEventListener("click", (event) => {
        if (!this.firstEdited) return;
        event.preventDefault();
        download();
      });
    }
    restoreEdits(name, this.cells);
    if (this.firstEdited) this.changed(this.firstEdited);
    edits.watch(() => this.cells.forEach((cell) => cell.catchUp()));
  }

  get firstEdited() {
    return this.cells.find((cell) => cell.isEdited);
  }

  /** @param {string} id */
  edit(id) {
    const place = this.cells.findIndex((cell) => cell.id === id);
    this.cells[place].open().editor.view.focus();
    if (!this.firstEdited) runner.warmUp(this.sources(place));
  }

  /** @param {number} count @returns {runner.Cells} */
  sources(count) {
    return this.cells.slice(0, count).map((cell) => [cell.id, cell.source]);
  }

  reset() {
    if (!confirm("Put back all of this lesson's own code?")) return;
    this.firstEdited?.bench?.run.focus(); // the pressed button is about to go
    for (const cell of this.cells) cell.reset();
  }

  /** @param {Cell} cell */
  changed(cell) {
    this.endRun();
    const first = this.firstEdited;
    if (first) this.dimFrom(this.cells.indexOf(cell), CHANGED);
    // A live panel needs the run that made it, so none stays above the first edit.
    const above = this.cells.slice(0, first && this.cells.indexOf(first));
    for (const each of above) each.showPublished();
    this.words.textContent = edits.saving ? WORDS : `${WORDS} ${UNSAVED}`;
    const isNews = (/** @type {Cell} */ each) => each.role === "editable" || !edits.saving;
    const before = this.cells.find((each) => each.isEdited && isNews(each));
    if (before) before.root.append(this.notice);
    else this.notice.remove();
  }

  /** @param {number} start @param {string} reason */
  dimFrom(start, reason) {
    const edited = this.cells.findIndex((cell) => cell.isEdited);
    for (const [place, cell] of [...this.cells.entries()].slice(start)) {
      if (cell.runsHere) cell.dim(reason);
      else cell.dim(edited >= 0 && edited < place ? ORIGINAL : "");
    }
  }

  endRun() {
    this.running.abort();
    for (const { bench } of this.cells) {
      bench?.say();
      bench?.editor.mark();
    }
  }

  stop() {
    runner.stop();
  }

  /** @param {Cell} pressed */
  async run(pressed) {
    this.endRun();
    const { signal } = (this.running = new AbortController());
    const bench = pressed.open();
    const asking = { signal, ...bench.working() };
    const start = this.cells.findIndex((cell) => cell.isEdited || cell === pressed);
    for (const cell of this.cells.slice(0, start)) cell.showPublished();
    this.dimFrom(start, WAITING);
    /** @type {[Cell, HTMLElement] | undefined} */
    let trouble;

    for (const [place, cell] of [...this.cells.entries()].slice(start)) {
      if (!cell.runsHere) continue; // it is still run, on the way to the next
      const { outputs = [], error, failure } = await runner.run(this.sources(place + 1), asking);
      if (signal.aborted) return;
      cell.show(outputs);
      // Code that is only being replayed must not replace a newer answer in its form.
      if (cell === pressed || !cell.form) keepVerdicts(cell, outputs);
      if (!error && !failure) continue;

      const box = error ? this.blame(cell, error) : element("p", "notice mistake", failure ?? "");
      cell.live.append(box);
      // No other cell builds on an exercise, so a slip in one holds up nothing.
      const holdsUp = failure || cell.role !== "exercise";
      if (holdsUp || cell === pressed) trouble = [cell, box];
      if (!holdsUp) continue;
      this.dimFrom(place + 1, NOT_RUN);
      break;
    }
    if (!trouble) bench.say(this.ending(pressed));
    else if (trouble[0] === pressed) bench.sayError(trouble[1]);
    else bench.say(...this.troubleElsewhere(pressed, ...trouble));
  }

  /** @param {Cell} pressed */
  ending(pressed) {
    if (pressed.role === "exercise") return "Checked.";
    const isDimmed = this.cells.some((cell) => cell.note.textContent === ORIGINAL);
    return `Done. All that follows is up to date${isDimmed ? ", except what is dimmed" : ""}.`;
  }

  /** Point at the reader's own line, if one led to the error.
   * @param {Cell} failed @param {runner.Mistake} mistake */
  blame(failed, mistake) {
    const places = mistake.places.map(({ cell: id, line }) => {
      return { cell: this.cells.find((cell) => cell.id === id) ?? failed, line };
    });
    const place = places.findLast(({ cell }) => cell.isEdited) ?? places.at(-1);
    if (!place) return mistakeBox(mistake, "Error.", "");
    const { cell, line } = place;
    cell.bench?.editor.mark(line);
    const whose = cell === failed ? "" : cell.isEdited ? " of your code above" : " of earlier code";
    return mistakeBox(mistake, `Line ${line}${whose}.`, cell.source.split("\n")[line - 1]);
  }

  /** What to say beside the Run button, which may be far from the error.
   * @param {Cell} pressed @param {Cell} failed @param {HTMLElement} box */
  troubleElsewhere(pressed, failed, box) {
    const isBelow = this.cells.indexOf(failed) > this.cells.indexOf(pressed);
    const go = button("Go there", () => Object.assign(box, { tabIndex: -1 }).focus());
    return [`The run stopped further ${isBelow ? "down" : "up"}.`, box.cloneNode(true), go];
  }
}

/** @param {Cell} cell @param {any[]} outputs */
function keepVerdicts(cell, outputs) {
  for (const { kind, name, answer, feedback } of outputs) {
    if (kind !== "verdict" || cell.role !== "exercise" || !cell.isEdited) continue;
    const attempt = { answer: cell.form ? answer : "", feedback };
    exercises.set(name, attempt);
    cell.published.querySelector(".exercise, [data-coding]")?.dispatchEvent(new Event("answered"));
  }
}
