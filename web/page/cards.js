// The playground's cards: a command and its answer, in figures and in words.
import { byId, setText } from "./page.js";
import { lineOf } from "./query.js";

/**
 * Copies text when a button is clicked. A browser may refuse, as it does on a host without HTTPS.
 * @param {HTMLElement} button
 * @param {() => string} text
 */
export function copyOnClick(button, text) {
  const label = button.textContent ?? "";
  button.onclick = async () => {
    const copied = text();
    try {
      await navigator.clipboard.writeText(copied);
      setText(button, "Copied");
    } catch {
      prompt("Copy this:", copied);
    }
  };
  return () => setText(button, label);
}

export class Card {
  #parts;
  #resetButton;

  /** @param {string} id */
  constructor(id) {
    const found = byId(id, HTMLElement).querySelectorAll("output, button, .summary, .rule, pre");
    const [badge, button, words, rule, question, answer] = /** @type {NodeListOf<HTMLElement>} */ (
      found
    );
    this.#parts = { badge, words, rule, question, answer };
    this.#resetButton = copyOnClick(button, () => question.textContent ?? "");
  }

  /**
   * @param {object} asked
   * @param {object} given
   * @param {{verdict: string, summary: string, touching?: boolean}} meaning
   */
  show(asked, given, { verdict, summary, touching = false }) {
    const { badge, words, rule, question, answer } = this.#parts;
    badge.classList.toggle("hit", !["miss", "free", "no answer"].includes(verdict));
    rule.hidden = !touching;
    setText(badge, verdict);
    setText(words, summary);
    setText(question, `echo '${lineOf(asked)}' | graze query`);
    setText(answer, lineOf(given));
    this.#resetButton();
  }
}
