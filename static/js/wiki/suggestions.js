// A list of options that follows what is typed into a field. The server draws them.

import Combobox from "../../vendor/combobox-nav/index.js";
import { prepare } from "../morph.js";
import { fetchFragment } from "./loading.js";

export class Suggestions {
  waitsToPick = true;
  #wanted;
  #asking = null;

  // `onShown` is called after each new set of options.
  constructor(field, list, url, onShown) {
    Object.assign(this, { list, url, onShown });
    this.combobox = new Combobox(field, list, { tabInsertsSuggestions: false });
    this.listening = new AbortController();
    field.addEventListener("keydown", (event) => this.#holdEnter(event), { signal: this.listening.signal });
    this.combobox.start();
  }

  // One request at a time, and then one for whatever has been typed meanwhile.
  ask(typed) {
    this.#wanted = typed;
    this.#asking ??= this.#catchUp().finally(() => (this.#asking = null));
  }

  selectFirst() {
    this.combobox.clearSelection();
    this.combobox.navigate(1);
  }

  async pickWhenShown() {
    await this.#asking;
    this.list.querySelector("[aria-selected=true]")?.click();
  }

  stop() {
    this.listening.abort();
    this.combobox.destroy();
  }

  async #catchUp() {
    let asked;
    while (asked !== this.#wanted) {
      asked = this.#wanted;
      const options = await fetchFragment(`${this.url}?${new URLSearchParams({ q: asked })}`);
      if (this.listening.signal.aborted) return;
      if (options) prepare(options);
      this.list.replaceChildren(options ?? "");
      this.onShown();
    }
  }

  // A quick typist's Enter is for what they have typed, and not for the options of a letter ago.
  #holdEnter(event) {
    if (event.key !== "Enter" || event.isComposing || !this.#asking || !this.waitsToPick) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.pickWhenShown();
  }
}
