/**
 * Returns an element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @returns {T}
 */
export const find = (selector) => /** @type {T} */ (document.querySelector(selector));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Changes a text only if it differs, so that a screen reader does not repeat it. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Returns the parameters in the page's address that are its scene's flags, and are not blank. @returns {[string, string][]} */
export function flagsInAddress() {
  const query = new URLSearchParams(location.search);
  return (document.body.dataset.flags ?? "").split(" ").flatMap((name) => {
    const value = query.get(name)?.trim();
    return value ? [[name, value]] : [];
  });
}
