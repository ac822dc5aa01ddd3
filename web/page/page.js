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

/** @param {string} file */
export async function download(file) {
  const response = await fetch(file);
  if (!response.ok) {
    throw new Error(`Cannot load ${file}: ${response.status} ${response.statusText}`);
  }
  return response;
}

/** @param {string} name */
export async function compile(name) {
  return WebAssembly.compile(await (await download(`${name}.wasm`)).arrayBuffer());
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
