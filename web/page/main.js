// Lists the games, and shows the view that the address names.
import { leaveGame, showGame } from "./arcade.js";
import { byId, download } from "./page.js";
import { showPlayground } from "./playground.js";

/** @param {unknown} error */
function fail(error) {
  byId("failure", HTMLElement).textContent =
    error instanceof WebAssembly.CompileError
      ? `This page needs a browser with WebAssembly SIMD. ${error.message}`
      : String(error);
}

/** @param {string[]} games */
async function route(games) {
  const asked = location.hash.slice(1);
  const view = asked === "playground" || games.includes(asked) ? asked : games[0];
  for (const link of document.links) {
    link.ariaCurrent = String(link.hash === `#${view}`);
  }
  byId("failure", HTMLElement).textContent = "";
  byId("playground", HTMLElement).hidden = view !== "playground";
  byId("arcade", HTMLElement).hidden = view === "playground";
  leaveGame();
  await (view === "playground" ? showPlayground() : showGame(view));
}

addEventListener("error", (event) => fail(event.error));
addEventListener("unhandledrejection", (event) => fail(event.reason));

const games = (await (await download("games.txt")).text()).trim().split(" ");
games.sort((a, b) => Number(b === "shmup") - Number(a === "shmup"));
document.links[0].before(
  ...games.map((name) =>
    Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name }),
  ),
);
addEventListener("hashchange", () => route(games));
await route(games);
