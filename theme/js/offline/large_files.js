/** The list from which a reader saves an essay's large files, or removes them again. */

import { setText } from "../shared/dom.js";
import { element } from "../shared/element.js";

/**
 * @typedef {{address: string, hash: string, bytes: number}} LargeFile
 *
 * Changes the copy, and gives the large files that it then holds.
 * @typedef {(added: LargeFile[], removed: LargeFile[]) => Promise<LargeFile[]>} Change
 */

/**
 * @param {LargeFile[]} files
 * @param {LargeFile[]} saved
 * @param {Change} change
 */
export function offerLargeFiles(files, saved, change) {
  const status = element("p", { role: "status" });
  const groups = files.map((file) => ({ name: file.address.replace(/.*\//, ""), files: [file] }));
  if (files.length > 1) groups.unshift({ name: "All files", files });
  const rows = groups.map((group) => ({ ...group, button: element("button", { type: "button" }) }));
  const panel = element(
    "div",
    { className: "large-files", popover: "auto", role: "dialog", ariaLabel: "Large files" },
    element("p", {}, "Large files are saved for offline use only if you ask."),
    ...rows.map(({ name, files, button }) =>
      element("div", {}, element("b", {}, name), element("span", {}, sizeOf(files)), button)
    ),
    status,
  );
  const opener = element("button", { type: "button", popoverTargetElement: panel });
  /** @param {LargeFile[]} some */
  const unsaved = (some) => some.filter((file) => !saved.includes(file));
  let queue = Promise.resolve();

  function show() {
    const left = unsaved(files);
    setText(opener, left.length ? `Save ${counted(left)}…` : `Saved ${counted(files)}`);
    for (const { name, files, button } of rows.filter((row) => !row.button.ariaDisabled)) {
      setText(button, unsaved(files).length ? "Save" : "Remove");
      button.ariaLabel = `${button.textContent} ${name}`;
    }
  }

  for (const { name, files, button } of rows) {
    button.onclick = () => {
      if (button.ariaDisabled) return;
      const isSaving = unsaved(files).length > 0;
      // Not `disabled`, which would drop the keyboard's focus.
      button.ariaDisabled = "true";
      if (isSaving) setText(button, "Saving…");
      // One at a time, since each change starts from the list that the last one stored.
      queue = queue.then(async () => {
        try {
          saved = await (isSaving ? change(files, []) : change([], files));
          setText(status, `${name}: ${isSaving ? "saved" : "removed"}.`);
        } catch {
          setText(status, `${name}: not saved. Check the connection and the free space.`);
        }
        button.ariaDisabled = null;
        show();
      });
    };
  }
  show();
  return element("dd", {}, opener, panel);
}

/** @param {LargeFile[]} files */
function counted(files) {
  return `${files.length} large file${files.length === 1 ? "" : "s"} (${sizeOf(files)})`;
}

/** @param {LargeFile[]} files */
function sizeOf(files) {
  const megabytes = files.reduce((sum, file) => sum + file.bytes, 0) / 1e6;
  return `${megabytes < 10 ? Number(megabytes.toPrecision(2)) : Math.round(megabytes)} MB`;
}
