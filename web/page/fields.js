// A row of the playground's typed numbers.
import { readNumber } from "./case.js";
import { byId, complain, messageOf } from "./page.js";
import { numberText } from "./query.js";
import { pairs } from "./shapes.js";

export class Fields {
  #row;
  #names = "";
  /** @type {HTMLInputElement[]} */
  #inputs = [];

  /**
   * @param {string} id
   * @param {(numbers: number[]) => void} accept It throws what is wrong with the numbers.
   */
  constructor(id, accept) {
    this.#row = byId(id, HTMLElement);
    this.#row.onchange = ({ target }) => {
      try {
        accept(this.#texts().map(readNumber));
      } catch (error) {
        /** @type {Element} */ (target).setAttribute("aria-invalid", "true");
        complain(`Not changed: ${messageOf(error)}.`);
      }
    };
  }

  /** A lone field holds a list. */
  #texts() {
    const texts = this.#inputs.map(({ value }) => value);
    return texts.length > 1 ? texts : texts[0].split(/[\s,;()[\]]+/).filter(Boolean);
  }

  /** @param {string[]} names */
  #build(names) {
    this.#names = names.join();
    this.#inputs = names.map((name) =>
      Object.assign(document.createElement("input"), {
        name,
        autocomplete: "off",
        spellcheck: false,
      }),
    );
    this.#row.replaceChildren(
      ...this.#inputs.map((input) => {
        const label = document.createElement("label");
        label.append(input.name, input);
        return label;
      }),
    );
  }

  /**
   * @param {string[]} names
   * @param {number[]} numbers
   */
  show(names, numbers) {
    if (names.join() !== this.#names) {
      this.#build(names);
    }
    const list = () => pairs(numbers).map((corner) => corner.map(numberText).join(" "));
    this.#inputs.forEach((input, i) => {
      const text = names.length > 1 ? numberText(numbers[i]) : list().join(", ");
      if (input.value !== text) {
        input.value = text;
      }
      input.removeAttribute("aria-invalid");
    });
  }
}
