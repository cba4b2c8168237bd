// Defines <kingmaker-board>, which frames a playable board from the server or the published folder that this script came from.
// These are its attributes, each with its default first:
//
//   game        checkers, or any game, such as chess or draughts:rules=russian
//   bot         level-2, level-1 to level-5, another id from /api/server, or human
//   side        the first seat, or the reader's by name, such as white
//   position    the start, or a position in the game's notation
//   lang        the browser's, en, de, es, fr or zh
//   appearance  auto, light or dark
//   pieces      classic, modern or playful
//   board       wood, green or slate
//   motion      normal, slow, fast or off
//   sound       on or off

(() => {
  if (customElements.get("kingmaker-board")) return;
  const server = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const options = ["game", "bot", "side", "position", "lang", "appearance", "pieces", "board", "motion", "sound"];

  class KingmakerBoard extends HTMLElement {
    static observedAttributes = options;
    #frame = document.createElement("iframe");

    constructor() {
      super();
      // A constructed sheet passes the framing page's content security policy, and its own styles can override it.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`
        :host { display: block; width: 100%; max-width: 480px; aspect-ratio: 7 / 8; border-radius: 14px; overflow: hidden; }
        :host([hidden]) { display: none; }
        iframe { display: block; width: 100%; height: 100%; border: 0; }`);
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
    }

    connectedCallback() {
      const address = new URL("/embed", server);
      for (const option of options) {
        const value = this.getAttribute(option);
        if (value) address.searchParams.set(option, value);
      }
      this.#frame.title = this.title || "Kingmaker";
      if (this.#frame.src === address.href) return;
      // A frame that is sent elsewhere while in the page adds to the page's history.
      this.#frame.remove();
      this.#frame.src = address.href;
      this.shadowRoot?.append(this.#frame);
    }

    attributeChangedCallback() {
      if (this.isConnected) this.connectedCallback();
    }
  }

  customElements.define("kingmaker-board", KingmakerBoard);
})();
