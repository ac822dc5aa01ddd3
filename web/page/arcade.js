// The games' page: it shows the game that the address names, and works the buttons.
import { Game } from "./game.js";
import { compile, showFailure } from "./loading.js";
import { byId, complain, messageOf, setText } from "./page.js";
import { Player } from "./player.js";
import { box, readBox, readFile, save, showInBox } from "./replays.js";
import { showKeysOf } from "./touch.js";

/** @typedef {import("./recording.js").Recording} Recording */

const tabs = [...byId("games", HTMLElement).querySelectorAll("a")];
const screen = byId("screen", HTMLCanvasElement);
const fileBox = byId("file", HTMLInputElement);

/** @type {Map<string, Game>} */
const games = new Map();
/** @type {Player | null} */
let player = null;
let visit = 0; // counts changes of game, so that one that loads late is dropped

function revealConsole() {
  byId("console", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {Game} game */
function present(game) {
  games.set(game.name, game);
  byId("arcade", HTMLElement).hidden = false;
  setText(byId("controls", HTMLElement), game.run.machine.controls);
  showKeysOf(game.run.machine.controls);
  box.value = game.draft.text;
  player = new Player(game);
  player.resume();
  screen.focus({ preventScroll: true });
  revealConsole();
}

async function route() {
  const mine = ++visit;
  const tab = tabs.find(({ hash }) => hash === location.hash) ?? tabs[0];
  const name = tab.hash.slice(1);
  tabs.forEach((one) => one.setAttribute("aria-current", String(one === tab)));
  for (const about of document.querySelectorAll("[data-game]")) {
    about.toggleAttribute("hidden", about.getAttribute("data-game") !== name);
  }
  player = null;
  byId("arcade", HTMLElement).hidden = true;
  showFailure("");
  complain("");
  try {
    const game = games.get(name) ?? new Game(name, await compile(name));
    if (mine === visit) {
      present(game);
    }
  } catch (error) {
    if (mine === visit) {
      showFailure(`The game ${name} could not be loaded: ${messageOf(error)}`, route);
    }
  }
}

/** Returns false if the browser would not store them all. */
function storeRuns() {
  const stored = [...games.values()].map((game) => game.store()).every(Boolean);
  byId("unstored", HTMLElement).hidden = stored;
  return stored;
}

/**
 * After a click, the keys go back to the game.
 * @param {string} id
 * @param {(current: Player, event: MouseEvent) => unknown} action
 */
function onClick(id, action) {
  byId(id, HTMLElement).onclick = (event) => {
    if (event.detail > 0) {
      screen.focus({ preventScroll: true });
    }
    complain("");
    if (player) {
      action(player, event);
    }
    storeRuns();
  };
}

/**
 * With no recording, the present run goes on.
 * @param {Player} current
 * @param {Recording | null} recording
 */
function watch(current, recording) {
  if (recording?.frames) {
    current.game.start(recording);
    current.go();
    revealConsole();
  }
}

/**
 * @param {Player} current
 * @param {Recording | null} recording
 */
function skip(current, recording) {
  if (recording) {
    if (recording !== current.game.run.recording) {
      current.game.start(recording);
    }
    current.skip();
    revealConsole();
  }
}

onClick("hitboxes", (current) => current.toggleHitboxes());
onClick("freeze", (current) => current.freezeOrGo());
onClick("restart", (current) => {
  current.game.start();
  current.go();
});
onClick("watch", (current) => {
  showInBox(current.game);
  watch(current, current.game.run.recording);
});
onClick("save", (current) => {
  current.freeze(); // so that the page goes on showing the hash that its command prints
  save(current.game);
});
onClick("play", (current) => watch(current, readBox(current.game)));
onClick("skip", (current) => {
  const { game } = current;
  skip(current, game.run.replaying && !box.value.trim() ? game.run.recording : readBox(game));
});
onClick("runs", (current, { target }) => {
  if (target instanceof HTMLButtonElement) {
    skip(current, current.game.recordings[Number(target.value)]);
  }
});
onClick("open", () => fileBox.click());
fileBox.onchange = async () => {
  const [current, file] = [player, fileBox.files?.[0]];
  if (current && file) {
    complain("");
    const recording = await readFile(current.game, file);
    fileBox.value = "";
    watch(current, current === player ? recording : null);
  }
};
box.oninput = () => {
  if (player) {
    player.game.draft = { text: box.value, edited: true };
  }
};

for (const tab of tabs) {
  tab.addEventListener("click", () => !player && tab.hash === location.hash && route());
}
addEventListener("hashchange", route);
matchMedia("(orientation: landscape) and (pointer: coarse)").onchange = revealConsole;

addEventListener("beforeunload", (event) => storeRuns() || event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden && storeRuns());
// A page that Back brings out of the cache may be behind what a later one stored. In Firefox so is
// its sessionStorage, but there a listener for "unload" keeps a page out of the cache.
addEventListener("unload", () => {});
addEventListener("pageshow", (event) => {
  if (event.persisted && byId("unstored", HTMLElement).hidden) {
    games.clear();
    route();
  }
});

let lastTime = 0;
requestAnimationFrame(function animate(time) {
  requestAnimationFrame(animate);
  player?.advance(time - lastTime);
  lastTime = time;
});
route();
