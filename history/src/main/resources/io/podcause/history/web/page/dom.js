// Elements are built from strings as text, never from markup, so nothing from a cluster can become HTML.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} tag a name, with its classes after dots
 * @param {Record<string, string>} attributes
 * @param {(Child | Child[])[]} children
 */
export function element(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** @type {(tag: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const h = (tag, ...children) => element(tag, {}, ...children);

/** @type {(parameters: Record<string, string>, ...children: Child[]) => HTMLElement} */
export const link = (parameters, ...children) =>
  element("a", { href: `?${new URLSearchParams(parameters)}` }, ...children);

/** @type {(text: string, action: (button: HTMLElement) => void, label?: string) => HTMLElement} */
export function button(text, action, label = text) {
  const node = element("button", { type: "button", "aria-label": label }, text);
  node.addEventListener("click", () => action(node));
  return node;
}

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const section = (title, ...children) => h("section", h("h2", title), ...children);

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Replaces only the parts that differ, so that a refresh keeps the focus and what is selected.
 * @type {(parent: Element, parts: (Element | false | undefined)[]) => void}
 */
export function patch(parent, parts) {
  const wanted = parts.filter((part) => !!part);
  while (parent.children.length > wanted.length) parent.lastElementChild?.remove();
  for (const [i, part] of wanted.entries()) {
    const old = parent.children[i] ?? parent.appendChild(part);
    for (const time of old.querySelectorAll("time[data-from]")) tick(time);
    if (old.isEqualNode(part)) continue;
    const focused = old.contains(document.activeElement) ? identity(document.activeElement) : undefined;
    old.replaceWith(part);
    const again = [...part.querySelectorAll("a, button")].find((it) => identity(it) === focused);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
}

/** @param {Element | null} node */
const identity = (node) => node?.getAttribute("href") ?? node?.getAttribute("aria-label");

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} milliseconds */
export function span(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} days`;
}

/** How long ago that was. @param {string} time */
export const age = (time) => tick(element("time", { "data-from": time, title: new Date(time).toString() }));

/** @param {Element} node */
function tick(node) {
  node.textContent = span(Date.now() - Date.parse(node.getAttribute("data-from") ?? ""));
  return node;
}

/** @type {(time: string, timeStyle?: "short" | "medium") => HTMLElement} */
export const moment = (time, timeStyle = "medium") =>
  element(
    "time",
    { datetime: time, title: time },
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle }),
  );
