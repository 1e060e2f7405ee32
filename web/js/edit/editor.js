// CodeMirror, set up for a few lines of Python. css/editing.css has its colors.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The classes that the page's own code has.
const COLORS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);
const FAULTY = Decoration.line({ class: "faulty" });
// Each line notes its indent, so that a long one wraps under itself and can't pass for two.
const INDENTS = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, place) => doc.line(place + 1));
  const marks = lines.map(({ from, text }) => {
    const style = `--indent:${text.search(/[^ ]|$/)}`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(marks);
});

export class Editor {
  fault = new Compartment();

  /** @param {string} source @param {{onChange: () => void, onRun: () => void}} listeners */
  constructor(source, { onChange, onRun }) {
    const run = () => (onRun(), true);
    const runKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run }));
    this.view = new EditorView({
      doc: source,
      extensions: [
        keymap.of([...runKeys, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        history(),
        lineNumbers(),
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        syntaxHighlighting(COLORS),
        this.fault.of([]),
        EditorView.lineWrapping,
        INDENTS,
        EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
  }

  get source() {
    return this.view.state.doc.toString();
  }

  set source(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Mark the line that has an error. @param {number} [number] None clears the mark. */
  mark(number) {
    const { doc } = this.view.state;
    const lines = number && number <= doc.lines ? [FAULTY.range(doc.line(number).from)] : [];
    const marks = EditorView.decorations.of(Decoration.set(lines));
    this.view.dispatch({ effects: this.fault.reconfigure(marks) });
  }
}
