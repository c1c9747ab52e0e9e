// Finding elements, and listening to them.

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Handles an event on whatever matches, now or later.
 * @template {keyof DocumentEventMap} K
 * @template {Element} T
 * @param {K} name
 * @param {string} selector
 * @param {new () => T} type
 * @param {(element: T, event: DocumentEventMap[K]) => unknown} handle
 */
export function on(name, selector, type, handle) {
  document.addEventListener(name, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof type) handle(element, event);
  });
}

/**
 * Runs when the page has loaded, and whenever a part of it is new.
 * @param {() => unknown} prepare
 */
export function onPage(prepare) {
  document.addEventListener("page", prepare);
}

export function announcePage() {
  document.dispatchEvent(new Event("page"));
}

/**
 * Takes one part of another page in place of this page's.
 * @param {string} selector
 * @param {Document} from
 */
export function replace(selector, from) {
  find(selector, HTMLElement).replaceWith(find(selector, HTMLElement, from));
  announcePage();
}

/**
 * Settles only if the reader comes back, so a form stays busy and cannot be sent twice.
 * @param {string | URL} address
 */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => window.addEventListener("pageshow", resolve, { once: true }));
}

/**
 * A message in the page's language.
 * @param {string} key
 */
export function word(key) {
  return find("#words", HTMLElement).getAttribute(`data-${key}`) ?? key;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 */
export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * A form's fields, as a browser would encode them.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function fieldsOf(form, button) {
  return new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
}
