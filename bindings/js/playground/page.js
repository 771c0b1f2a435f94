/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} Kind
 */
export function element(id, Kind) {
  const found = document.getElementById(id);
  if (!(found instanceof Kind)) throw new Error(`the page has no ${Kind.name} called ${id}`);
  return found;
}

/** @param {string} id @param {string} text */
export function show(id, text) {
  element(id, HTMLElement).textContent = text;
}

/** @param {string} id */
export function penFor(id) {
  return /** @type {CanvasRenderingContext2D} */ (element(id, HTMLCanvasElement).getContext("2d"));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{ x1: number, y1: number, x2: number, y2: number }[]} lines
 * @param {string} colour
 * @param {number} width
 */
export function strokeLines(pen, lines, colour, width) {
  pen.beginPath();
  for (const { x1, y1, x2, y2 } of lines) {
    pen.moveTo(x1, y1);
    pen.lineTo(x2, y2);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
