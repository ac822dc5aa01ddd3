// What the games and the playground share.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} #${id}.`);
  }
  return found;
}

/**
 * Leaves text that is already right alone, so that a selection in it lasts.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Says what is wrong with the user's input, where they can see it. No text clears it.
 * @param {string} text
 */
export function complain(text) {
  const problem = byId("problem", HTMLElement);
  problem.textContent = text;
  if (text) {
    problem.scrollIntoView({ block: "nearest" });
  }
}

/**
 * The C string at an address.
 * @param {WebAssembly.Memory} memory
 * @param {number} address
 */
export function readText(memory, address) {
  const bytes = new Uint8Array(memory.buffer, address);
  return address ? new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) : "";
}
