/** The code editor: CodeMirror, in a script of its own that loads on first use. */

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

// The classes that code.css colours.
const colours = tagHighlighter([
  { tag: tags.comment, class: "c" },
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nf" },
  { tag: tags.meta, class: "nd" },
]);

/** @type {import("@codemirror/state").StateEffectType<number>} A line's number, or 0 for none. */
const markLine = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(markLine))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    if (!line) return Decoration.none;
    const { from } = newDoc.line(Math.min(line, newDoc.lines));
    return Decoration.set(Decoration.line({ class: "faulty-line" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Tab is left to the browser, so that it moves on. Enter and Backspace indent, as do Ctrl+] and [.
 * @param {HTMLElement} parent
 * @param {{code: string, label: string, changed: (code: string) => void, run: () => void}} options
 */
export function makeEditor(parent, { code, label, changed, run }) {
  const runKeys = ["Ctrl-Enter", "Meta-Enter", "Shift-Enter"];
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      keymap.of(runKeys.map((key) => ({ key, run: () => (run(), true) }))),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      matchMedia("(width < 600px)").matches ? EditorView.lineWrapping : [],
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(colours),
      faultyLine,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changed(state.doc.toString());
      }),
    ],
  });
  // The page's own shortcuts must not take what is typed here.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  return {
    focus: () => view.focus(),
    /** @param {string} insert Undo brings back what it replaces. */
    replace: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      }),
    /** @param {number} line */
    mark: (line) => view.dispatch({ effects: markLine.of(line) }),
  };
}

Object.assign(globalThis, { orreryEditor: makeEditor });
