// Fetches WebAssembly, and says so in plain words when that or anything else fails.
import { byId, messageOf } from "./page.js";

const trouble = byId("trouble", HTMLElement);
const retry = byId("retry", HTMLButtonElement);

/**
 * @param {string} text No text clears the failure.
 * @param {(() => unknown) | null} again
 */
export function showFailure(text, again = null) {
  byId("failure", HTMLElement).textContent = text;
  trouble.hidden = !text;
  retry.hidden = !again;
  retry.onclick = window.ononline = again;
}

/**
 * Throws the reason for a failure, as the end of a sentence.
 * @param {string} name
 */
export async function compile(name) {
  const file = `${name}.wasm`;
  const noAnswer = () => Promise.reject(new Error("the server did not answer."));
  const response = await fetch(file, { cache: "no-cache" }).catch(noAnswer);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} for ${file}.`);
  }
  return WebAssembly.compile(await response.arrayBuffer().catch(noAnswer)).catch(() => {
    throw new Error(`${file} is damaged, or this browser lacks WebAssembly SIMD.`);
  });
}

/** @param {unknown} error */
const showFault = (error) => showFailure(`The page has failed: ${messageOf(error)}`);
addEventListener("error", (event) => showFault(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => showFault(event.reason));
