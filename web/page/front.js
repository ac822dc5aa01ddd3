// In release 1 the games and the playground were views of this page, such as /#shmup.

function forward() {
  const links = [...document.querySelectorAll("a")];
  const game = links.find((link) => link.getAttribute("href") === `games.html${location.hash}`);
  if (location.hash === "#playground") {
    location.replace("playground.html");
  } else if (location.hash && game) {
    location.replace(game.href);
  }
}

addEventListener("hashchange", forward);
forward();
