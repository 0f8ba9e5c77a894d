// Where each seat goes round the table. It depends only on how many there are, so seats stay put.

/**
 * Clockwise from the first seat, which is nearest. Each edge is in reading order.
 * @template Seat @param {Seat[]} seats
 */
export function ring([first, ...others]) {
  const count = others.length;
  const beside = count >= 7 ? 2 : count >= 4 ? 1 : 0;
  const across = count > 11 ? 7 : 5;
  const side = Math.max(0, Math.ceil((count - 2 * beside - across) / 2));
  const nearLeft = others.splice(0, beside).reverse();
  const left = others.splice(0, side).reverse();
  const far = others.splice(0, count - 2 * (beside + side));
  const right = others.splice(0, side);
  return { far, left, right, near: first === undefined ? [] : [...nearLeft, first, ...others.reverse()] };
}
