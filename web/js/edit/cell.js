// One code cell on a lesson's page: its code, and whichever results it now shows.
import { button } from "../live/parts.js";
import { element, part } from "../shared/element.js";
import { showOutputs } from "./results.js";
import { edits } from "./saved.js";
import { Workbench } from "./workbench.js";

/** @import { Lesson } from "./lesson.js" */
/** @import { Code } from "./runner.js" */

export class Cell {
  /** @type {Workbench | undefined} */
  bench;
  live = element("div", "results");
  note = element("p", "cell-note stale-note");

  /** @param {Lesson} lesson @param {Code["cells"][number]} published */
  constructor(lesson, { id, source, role }) {
    this.lesson = lesson;
    this.id = id;
    this.key = `${lesson.name}/${id}`;
    this.original = source;
    this.role = role;
    // A cell that the site leaves out is still run, and shows its results nowhere.
    const found = document.querySelector(`[data-cell="${CSS.escape(id)}"]`);
    this.root = found ?? element("div", "", element("div", "results"));
    this.published = part(this.root, ".results");
    this.form = this.published.querySelector("div.exercise, div.practice");
    this.published.before(this.note, this.live);
  }

  get source() {
    return this.bench?.editor.source ?? this.original;
  }

  get isEdited() {
    return this.source !== this.original;
  }

  get runsHere() {
    return this.role === "editable" || this.role === "exercise";
  }

  /** Put an editor in the code's place. @param {string} [source] */
  open(source = this.original) {
    if (this.bench) return this.bench;
    const listeners = {
      onChange: () => this.changed(),
      onRun: () => this.lesson.run(this),
      onStop: () => this.lesson.stop(),
    };
    const reset = button("Reset", () => {
      if (this.isEdited && confirm("Put back the lesson's own code here?")) this.reset();
    });
    this.bench = new Workbench(source, listeners, reset);
    this.root.querySelector("details.code")?.setAttribute("open", "");
    const code = this.root.querySelector(".highlight-python");
    if (code) code.after(this.bench.root);
    else this.note.before(this.bench.root);
    // A printed lesson is a handout, which has an exercise's own code and no answer.
    // "Hide code" leaves an exercise's editor in view.
    if (this.role === "exercise") this.bench.root.classList.replace("is-code", "no-print");
    if (this.role === "exercise") code?.classList.add("print-only");
    else code?.remove();
    this.root.querySelector(".work-out")?.remove();
    return this.bench;
  }

  reset() {
    if (this.bench && this.isEdited) this.bench.editor.source = this.original;
  }

  get savedSource() {
    const edit = edits.get(this.key);
    return edit?.original === this.original ? edit.source : this.original;
  }

  changed() {
    const { source, original } = this;
    const edit = this.isEdited ? { source, original } : undefined;
    if (source !== this.savedSource) edits.set(this.key, edit);
    this.lesson.changed(this);
  }

  /** Take up what was typed in another tab, or typing here would overwrite it. */
  catchUp() {
    const saved = this.savedSource;
    if (this.runsHere && saved !== this.source) this.open().editor.source = saved;
  }

  /** @param {any[]} outputs */
  show(outputs) {
    // A form keeps its place, and gives the verdict itself.
    const drawn = this.form ? outputs.filter(({ kind }) => kind !== "verdict") : outputs;
    showOutputs(this.live, this.id, drawn);
    this.published.hidden = !this.form;
    this.dim("");
  }

  showPublished() {
    this.live.replaceChildren();
    this.published.hidden = false;
    this.dim("");
  }

  /** Dim the results, and say why. @param {string} reason An empty one makes them current. */
  dim(reason) {
    const all = this.role === "exercise" || this.form ? [this.live] : [this.live, this.published];
    for (const results of all) {
      results.classList.toggle("stale", Boolean(reason));
      results.inert = Boolean(reason);
    }
    const hasResults = all.some((results) => !results.hidden && results.childElementCount);
    this.note.textContent = hasResults ? reason : "";
  }
}
