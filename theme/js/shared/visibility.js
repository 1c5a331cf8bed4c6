/** Whether the reader can see an element: it is on screen, in a tab that is showing. */

/**
 * @param {Element} element
 * @param {(isSeen: boolean) => void} onChange
 */
export function watchVisibility(element, onChange) {
  let isOnScreen = false;
  const report = () => onChange(isOnScreen && !document.hidden);
  new IntersectionObserver((entries) => {
    isOnScreen = entries[entries.length - 1].isIntersecting;
    report();
  }).observe(element);
  document.addEventListener("visibilitychange", report);
}
