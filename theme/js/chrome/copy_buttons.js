/** A copy button on each block of code. */

import { tr } from "../shared/language.js";

const CONFIRMATION_MS = 1600;

export function startCopyButtons() {
  for (const block of document.querySelectorAll(".code:not(:has(> .copy))")) {
    const code = block.querySelector("code");
    if (code) block.append(copyButton(code));
  }
}

/** @param {HTMLElement} code */
function copyButton(code) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "copy";
  button.textContent = tr("Copy");
  button.setAttribute("aria-live", "polite");
  let timer = 0;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText((code.textContent ?? "").replace(/\n$/, ""));
      button.textContent = tr("Copied");
    } catch {
      // There is no clipboard over plain HTTP, or the reader has refused it.
      getSelection()?.selectAllChildren(code);
      button.textContent = tr("Selected");
    }
    clearTimeout(timer);
    timer = window.setTimeout(() => (button.textContent = tr("Copy")), CONFIRMATION_MS);
  });
  return button;
}
