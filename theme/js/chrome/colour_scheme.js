/** The button that switches between light and dark. */

export function startColourSchemeButton() {
  const root = document.documentElement;
  document.querySelector(".scheme-button")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    // Back at the system's choice, the page goes back to following it.
    root.dataset.theme = next === system ? "" : next;
    try {
      localStorage.setItem("orrery-theme", root.dataset.theme);
    } catch {
      // Without storage, the choice lasts for this page.
    }
  });
}
