// The replay box, and replays as files.
import { byId, complain, messageOf } from "./page.js";

/** @typedef {import("./game.js").Game} Game */

const MAX_FILE_BYTES = 64 << 20; // as on the desktop

export const box = byId("replay", HTMLTextAreaElement);
const hitboxes = byId("replay-hitboxes", HTMLInputElement);

/**
 * Keeps a replay as one of the game's runs and returns it, or says what is wrong with it.
 * @param {Game} game
 * @param {Uint8Array} bytes
 * @param {string} source
 */
function accept(game, bytes, source) {
  try {
    const recording = game.read(bytes);
    recording.setup.hitboxes ||= hitboxes.checked;
    return game.keep(recording);
  } catch (error) {
    complain(`${source}: ${messageOf(error)}`);
    return null;
  }
}

/**
 * What was typed there and never played becomes a run first.
 * @param {Game} game
 * @param {string} text
 */
function fillBox(game, text) {
  try {
    if (game.draft.edited) {
      game.keep(game.read(new TextEncoder().encode(game.draft.text)));
    }
  } catch {
    // It was not a replay.
  }
  game.draft = { text, edited: false };
  box.value = text;
}

/** @param {Game} game */
export function readBox(game) {
  const recording = accept(game, new TextEncoder().encode(box.value), "The box");
  game.draft.edited &&= !recording;
  return recording;
}

/**
 * The shell reads the file's own bytes, so it refuses here what it refuses on the desktop.
 * @param {Game} game
 * @param {File} file
 */
export async function readFile(game, file) {
  const fits = file.size <= MAX_FILE_BYTES;
  const buffer = fits && (await file.arrayBuffer().catch(() => null));
  if (!buffer) {
    complain(`${file.name}: ${fits ? "it cannot be read" : "a replay holds at most 64 MB"}`);
    return null;
  }
  const recording = accept(game, new Uint8Array(buffer), file.name);
  if (recording) {
    fillBox(game, new TextDecoder().decode(buffer));
  }
  return recording;
}

/**
 * Puts the run on the screen in the box. Its text says for itself whether it starts with hitboxes.
 * @param {Game} game
 */
export function showInBox(game) {
  fillBox(game, game.run.machine.write(game.run.recording));
  hitboxes.checked = false;
}

/**
 * Downloads the whole run, wherever in it the picture is.
 * @param {Game} game
 */
export function save({ name, run }) {
  const href = URL.createObjectURL(
    new Blob([run.machine.write(run.recording)], { type: "text/plain" }),
  );
  Object.assign(document.createElement("a"), { href, download: `${name}.txt` }).click();
  URL.revokeObjectURL(href);
}
