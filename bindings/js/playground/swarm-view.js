import { methods } from "hitgrid";
import { Graph } from "./graph.js";
import { element, penFor, show, strokeLines } from "./page.js";
import { Swarm } from "./swarm.js";

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
const FIRST_COUNT = 5000;
// Beyond this, testing every pair would freeze the page.
const MOST_FOR_BRUTE_FORCE = 10_000;
const METHOD_COLOURS = {
  grid: "#5aa9ff",
  classic: "#7ee0a3",
  quadtree: "#c99bff",
  brute: "#ff7b86",
};
// Pixels, whose bytes from the top are alpha, blue, green and red.
const BOX_PIXELS = [0xffd88a48, 0xff54b4ff];

const pen = penFor("swarm-canvas");
const picture = pen.createImageData(pen.canvas.width, pen.canvas.height);
const pixels = new Uint32Array(picture.data.buffer);
const graph = new Graph(penFor("graph"));
const slider = element("count", HTMLInputElement);

let method = methods[0];
let swarm = new Swarm(FIRST_COUNT, picture.width / picture.height);

const whole = (/** @type {number} */ number) => number.toLocaleString("en");

function addMethodSwitch() {
  for (const name of methods) {
    const button = document.createElement("input");
    Object.assign(button, { type: "radio", name: "method", checked: name === method });
    button.style.accentColor = METHOD_COLOURS[name];
    button.addEventListener("change", () => (method = name));
    const label = document.createElement("label");
    label.style.color = METHOD_COLOURS[name];
    label.append(button, ` ${name}`);
    element("methods", HTMLElement).append(label);
  }
}

/** Says whether the count or the method changed. */
function obeyControls() {
  const asked = COUNTS[slider.valueAsNumber];
  const count = method === "brute" ? Math.min(asked, MOST_FOR_BRUTE_FORCE) : asked;
  const changed = count !== swarm.ids.length || method !== swarm.world.method;
  if (count !== swarm.ids.length) {
    swarm.world.free();
    swarm = new Swarm(count, picture.width / picture.height);
  }
  if (swarm.world.method !== method) swarm.world.method = method;
  element("limit", HTMLElement).hidden = count === asked;
  slider.ariaValueText = whole(count);
  return changed;
}

// Setting pixels keeps up with far more boxes than fillRect does.
function paintBoxes(/** @type {number} */ scale) {
  const { xy, sizes, touching } = swarm;
  const { width, height } = picture;
  pixels.fill(0);
  for (let i = 0; i < sizes.length; i++) {
    const side = Math.max(1, Math.round(sizes[i] * scale));
    const left = Math.round(xy[2 * i] * scale - side / 2);
    const top = Math.round(xy[2 * i + 1] * scale - side / 2);
    for (let y = Math.max(top, 0); y < Math.min(top + side, height); y++)
      for (let x = Math.max(left, 0); x < Math.min(left + side, width); x++)
        pixels[y * width + x] = BOX_PIXELS[touching[i]];
  }
  pen.putImageData(picture, 0, 0);
}

function paintCells(/** @type {number} */ scale) {
  pen.save();
  pen.scale(scale, scale);
  strokeLines(pen, swarm.world.draw(["cells"]), "#e4eaf470", 1 / scale);
  pen.restore();
}

function showFigures() {
  const { count, pairs, boxTests } = swarm.world.stats();
  show("count-shown", whole(count));
  show("time", `${graph.recentMean().toFixed(2)} ms`);
  show("pairs", whole(pairs));
  show("tests", whole(boxTests));
  graph.draw();
}

export function showSwarmFrame() {
  const changed = obeyControls();
  if (changed) graph.restartMean();
  const isMoving = !element("paused", HTMLInputElement).checked;
  if (isMoving) swarm.advance();
  // A step in which nothing changed costs nothing, and would only flatten the graph.
  if (isMoving || changed || graph.samples.length === 0)
    graph.add(swarm.step(), METHOD_COLOURS[method]);
  const scale = picture.width / swarm.width;
  paintBoxes(scale);
  if (element("cells", HTMLInputElement).checked) paintCells(scale);
  showFigures();
}

slider.max = String(COUNTS.length - 1);
slider.valueAsNumber = COUNTS.indexOf(FIRST_COUNT);
show("limit", `Brute force is held to ${whole(MOST_FOR_BRUTE_FORCE)} boxes.`);
addMethodSwitch();
