// Turns a player's one colour into the few that a piece is drawn with.

/** The colour of each seat, by its name, until the user chooses another. */
const usual = new Map([
  ["white", "#f8f1e2"],
  ["black", "#38343a"],
  ["red", "#d9403a"],
  ["yellow", "#f5c92e"],
  ["green", "#3aa655"],
  ["blue", "#2f78d6"],
  ["purple", "#9256c9"],
  ["orange", "#f2852b"],
  ["silver", "#c9d1d9"],
  ["gold", "#e9b129"],
]);

/**
 * @param {string} name
 * @param {number} seat
 */
export const usualColour = (name, seat) => usual.get(name) ?? [...usual.values()][2 + seat];

/** @param {string} colour As #rrggbb. */
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/**
 * @param {string} colour
 * @param {number} toward 0 for black, 255 for white.
 * @param {number} share
 */
function mix(colour, toward, share) {
  return `rgb(${channels(colour).map((c) => Math.round(c + (toward - c) * share)).join(" ")})`;
}

/**
 * Relative luminance, as WCAG defines it.
 * @param {string} colour
 */
function luminance(colour) {
  const [r, g, b] = channels(colour).map((c) => (c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/**
 * Colours the pieces inside an element. Every board is light, so the edge is always dark; details are whichever of
 * dark and light stands out from the piece.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string} colour
 */
export function tint(element, colour) {
  const edge = mix(colour, 0, 0.78);
  element.style.setProperty("--fill", colour);
  element.style.setProperty("--edge", edge);
  element.style.setProperty("--side", mix(colour, 0, 0.26));
  element.style.setProperty("--pale", mix(colour, 255, 0.62));
  element.style.setProperty("--ink", luminance(colour) > 0.22 ? edge : mix(colour, 255, 0.85));
  return element;
}
