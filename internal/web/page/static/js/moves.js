// Counts moves as people do: one move is a round of the table, as a line of the move list is.

/** @param {{seat: number}[]} plies */
export const countMoves = (plies) => plies.filter(({ seat }, i) => i === 0 || seat < plies[i - 1].seat).length;
