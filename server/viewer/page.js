/**
 * The element that a selector names, which the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function element(selector, type) {
    const found = document.querySelector(selector);
    if (found instanceof type) return found;
    throw new Error(`the page lacks ${selector}`);
}

/**
 * @param {string} selector
 * @param {string} text
 */
export function show(selector, text) {
    const target = element(selector, HTMLElement);
    if (target.textContent !== text) target.textContent = text;
}

/**
 * Says what went wrong, and asks for a token where one would cure it.
 * @param {Error & {field?: string}} [error] none clears the message
 */
export function showTrouble(error) {
    show("#trouble", error?.message ?? "");
    element("#trouble", HTMLElement).hidden = !error;
    element("#sign-in", HTMLElement).hidden = error?.field !== "token";
}
