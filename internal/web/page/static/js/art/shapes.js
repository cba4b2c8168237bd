// What all the art is made of: paths in a box of 100 by 100, each in a role that pieces.css colours.

/**
 * @typedef {"body" | "turned" | "ball" | "side" | "pale" | "line" | "groove" | "mark" | "gold" | "shadow" | "shine"
 *   | "white" | "dark" | "smile" | "blush"} Role
 * @typedef {[role: Role, path: string, transform?: string]} Part
 */

/**
 * @param {number} x
 * @param {number} y
 * @param {number} rx
 * @param {number} [ry]
 */
export const oval = (x, y, rx, ry = rx) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/**
 * A bar with round ends, centred across the box.
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function bar(top, width, height) {
  const r = height / 2;
  return `M${50 - width / 2 + r} ${top}h${width - height}a${r} ${r} 0 0 1 0 ${height}h${height - width}a${r} ${r} 0 0 1 0 ${-height}z`;
}

/**
 * @param {Part[]} parts
 * @param {string} transform
 * @returns {Part[]}
 */
export const moved = (parts, transform) => parts.map(([role, path, own = ""]) => [role, path, `${transform} ${own}`]);

/** A crown, centred in the box. */
export const crown = "M32 63 27 39l13 9 10-16 10 16 13-9-5 24z";
