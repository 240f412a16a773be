// Every call that this tab has held or opened, and which turn the inspector shows. A reload keeps them.

import { callItem, turnItem } from "./bubbles.js";
import { byId } from "./dom.js";
import { inspect } from "./inspector.js";
import { recall, remember } from "./storage.js";

export class Transcript {
  /** Each has its `manager` and `turns`, and an `id` while it is open or the name of its `recording`. */
  calls = recall("calls") ?? [];
  /** A `call` and the `index` of one of its turns. */
  selected = null;
  onSelect = () => {};
  #items = new Map();

  constructor() {
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    addEventListener("keydown", ({ key, target, altKey }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const needsArrows = target === byId("text") ? target.value : target.matches("select, [type=range], .history");
      if (step && !altKey && !needsArrows) this.#step(step);
    });
    new ResizeObserver(() => reveal(byId("transcript").querySelector("[aria-current]"))).observe(byId("scroller"));
    this.redraw();
  }

  begin(call) {
    this.calls.push(call);
    byId("transcript").append(this.#draw(call));
    this.#changed(call, 0);
  }

  add(call, turn) {
    if (call !== this.calls.at(-1)) {
      this.calls = [...this.calls.filter((other) => other !== call), call];
      byId("transcript").append(this.#items.get(call));
    }
    // A voice call begins by speaking the greeting that is already shown.
    if (turn.turn === 0 && call.turns.length === 1) return this.#changed(call, 0);
    const index = call.turns.push(turn) - 1;
    this.#turnList(call).append(this.#drawTurn(call, index));
    this.showPartial("");
    this.#changed(call, index);
  }

  endReply(call, { outcome, played }) {
    if (outcome === "played") return;
    Object.assign(call.turns.at(-1), { outcome, played });
    this.#turnList(call).lastChild.replaceWith(this.#drawTurn(call, call.turns.length - 1));
    this.#changed();
  }

  /** Says below a call's turns what became of it. */
  note(call, text) {
    this.#items.get(call).lastChild.textContent = call.note = text;
    this.#changed();
  }

  /** A call that got no further than its greeting is not worth keeping. */
  end(call) {
    call.id = null;
    this.remove((each) => each === call && call.turns.length === 1);
  }

  remove(isUnwanted) {
    for (const call of this.calls.filter(isUnwanted)) {
      this.#items.get(call).remove();
      this.#items.delete(call);
    }
    this.calls = this.calls.filter((call) => this.#items.has(call));
    this.#changed();
  }

  redraw() {
    byId("transcript").replaceChildren(...this.calls.map((call) => this.#draw(call)));
    this.#select();
  }

  showPartial(words) {
    Object.assign(byId("partial"), { textContent: words, hidden: !words });
    if (words) reveal(byId("partial"));
  }

  #changed(call, index) {
    remember("calls", this.calls);
    this.#select(call, index);
  }

  #step(step) {
    const { call, index } = this.selected ?? {};
    if (call?.turns[index + step]) this.#select(call, index + step);
  }

  /** By default the same turn again or, if its call has gone, the last of all. */
  #select(call = this.selected?.call, index = this.selected?.index) {
    if (!this.calls.includes(call)) [call, index] = [this.calls.at(-1), this.calls.at(-1)?.turns.length - 1];
    if (!call) return;
    this.selected = { call, index };
    const item = this.#turnList(call).children[index];
    byId("transcript").querySelector("[aria-current]")?.removeAttribute("aria-current");
    item.firstChild.setAttribute("aria-current", "true");
    byId("examples").hidden = !(this.calls.at(-1).id && this.calls.at(-1).turns.length === 1);
    byId("clear").hidden = this.calls.length === 1;
    reveal(item);
    inspect(call, index);
    this.onSelect();
  }

  #draw(call) {
    this.#items.set(
      call,
      callItem(
        call,
        call.turns.map((_, index) => this.#drawTurn(call, index)),
      ),
    );
    return this.#items.get(call);
  }

  #drawTurn(call, index) {
    return turnItem(call, call.turns[index], () => this.#select(call, index));
  }

  #turnList(call) {
    return this.#items.get(call).querySelector("ol");
  }
}

/** Scrolls the transcript alone. On a phone, `scrollIntoView` would pull the whole page. */
function reveal(item) {
  if (!item) return;
  const scroller = byId("scroller");
  const [inner, outer] = [item.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollTop += Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
}
