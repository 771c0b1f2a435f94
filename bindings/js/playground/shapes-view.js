import { World } from "hitgrid";
import { element, penFor, show, strokeLines } from "./page.js";

/** @typedef {import("hitgrid").Body<string>} Body */

const WIDTH = 900;
const HEIGHT = 600;
const SHAPE = 1;
const LAMP = 2;
const CONTACT_COLOUR = "#ffb454";
const RAY_COLOUR = "#7ee0a3";
const RADIANS_PER_SCROLLED_PIXEL = 0.002;

/** @param {number} corners @param {number} radius @returns {import("hitgrid").Shape} */
function regularPolygon(corners, radius) {
  const angles = Array.from({ length: corners }, (_, i) => (2 * Math.PI * i) / corners);
  return {
    kind: "polygon",
    points: angles.flatMap((a) => [radius * Math.cos(a), radius * Math.sin(a)]),
  };
}

/** Each body's user value is its name. @type {World<string>} */
const world = new World();
const watch = world.addWatch(SHAPE, SHAPE, { contacts: true });
const shapes = world.addBodies([
  { user: "box", x: 330, y: 150, angle: 0.2, shape: { width: 170, height: 110 } },
  { user: "circle", x: 450, y: 200, shape: { kind: "circle", radius: 65 } },
  { user: "hexagon", x: 720, y: 170, shape: regularPolygon(6, 85) },
  {
    user: "capsule",
    x: 690,
    y: 420,
    angle: -0.6,
    shape: { kind: "capsule", width: 230, radius: 42 },
  },
  { user: "triangle", x: 430, y: 460, angle: 0.3, shape: regularPolygon(3, 90) },
  { user: "plank", x: 190, y: 500, angle: 0.35, shape: { width: 200, height: 30 } },
]);
const lamp = world.addBody({ x: 90, y: 300, layer: LAMP, shape: { kind: "circle", radius: 14 } });

const pen = penFor("shapes-canvas");
let pointer = { x: 700, y: 400 };
/** @type {{ body: Body, dx: number, dy: number } | null} */
let grip = null;

const bodyUnderPointer = () => world.queryPoint(pointer.x, pointer.y).at(-1);
const clamp = (/** @type {number} */ value, /** @type {number} */ limit) =>
  Math.min(Math.max(value, 0), limit);

function follow(/** @type {MouseEvent} */ event) {
  const scale = WIDTH / pen.canvas.clientWidth;
  pointer = { x: event.offsetX * scale, y: event.offsetY * scale };
  grip?.body.setPosition(clamp(pointer.x + grip.dx, WIDTH), clamp(pointer.y + grip.dy, HEIGHT));
}

function grab(/** @type {PointerEvent} */ event) {
  follow(event);
  const body = bodyUnderPointer();
  if (!body) return;
  grip = { body, dx: body.x - pointer.x, dy: body.y - pointer.y };
  pen.canvas.setPointerCapture(event.pointerId);
}

function turn(/** @type {WheelEvent} */ event) {
  const body = grip?.body ?? bodyUnderPointer();
  if (!body) return;
  event.preventDefault();
  body.angle += event.deltaY * RADIANS_PER_SCROLLED_PIXEL;
}

/** @param {number} x @param {number} y @param {number} radius @param {string} colour */
function paintDot(x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {number} x @param {number} y @param {number} dx @param {number} dy @param {string} colour */
function paintArrow(x, y, dx, dy, colour) {
  const [x1, y1, angle] = [x + dx, y + dy, Math.atan2(dy, dx)];
  const barbs = [angle - 0.5, angle + 0.5].map((barb) => ({
    x1,
    y1,
    x2: x1 - 8 * Math.cos(barb),
    y2: y1 - 8 * Math.sin(barb),
  }));
  strokeLines(pen, [{ x1, y1, x2: x, y2: y }, ...barbs], colour, 2);
}

function traceOutline(/** @type {import("hitgrid").Shape} */ shape) {
  const { radius = 0, width = 2 * radius, height = 2 * radius, points } = shape;
  pen.beginPath();
  if (points) for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  else pen.roundRect(-width / 2, -height / 2, width, height, radius);
  pen.closePath();
}

/** @param {Body} body @param {string} colour */
function paintShape(body, colour) {
  pen.save();
  pen.translate(body.x, body.y);
  pen.rotate(body.angle);
  traceOutline(body.shape);
  Object.assign(pen, { fillStyle: `${colour}22`, strokeStyle: colour, lineWidth: 2 });
  pen.fill();
  pen.stroke();
  pen.restore();
  pen.fillStyle = "#93a1b8";
  pen.fillText(body.user, body.x, body.y);
}

function showContacts(/** @type {import("hitgrid").Pair<string>[]} */ pairs) {
  const list = element("contacts", HTMLElement);
  list.replaceChildren();
  for (const { a, b, contact } of pairs) {
    if (!contact) continue;
    const { points, normalX, normalY, depth } = contact;
    for (let i = 0; i < points.length; i += 2) {
      paintArrow(points[i], points[i + 1], normalX * depth, normalY * depth, "#ffffff");
      paintDot(points[i], points[i + 1], 4, CONTACT_COLOUR);
    }
    const item = list.appendChild(document.createElement("li"));
    item.textContent = `${a.user} and ${b.user}, ${depth.toFixed(1)} deep`;
  }
}

function showRay() {
  const { x, y } = lamp;
  const angle = Math.atan2(pointer.y - y, pointer.x - x);
  const [dx, dy] = [(WIDTH + HEIGHT) * Math.cos(angle), (WIDTH + HEIGHT) * Math.sin(angle)];
  const hit = world.castRay(x, y, dx, dy, { layers: SHAPE });
  const t = hit?.t ?? 1;
  strokeLines(pen, [{ x1: x, y1: y, x2: x + dx, y2: y + dy }], `${RAY_COLOUR}22`, 1);
  strokeLines(pen, [{ x1: x, y1: y, x2: x + t * dx, y2: y + t * dy }], RAY_COLOUR, 2);
  paintDot(x, y, lamp.shape.radius ?? 0, RAY_COLOUR);
  if (hit) {
    paintArrow(hit.x, hit.y, 36 * hit.normalX, 36 * hit.normalY, "#ffffff");
    paintDot(hit.x, hit.y, 4, RAY_COLOUR);
  }
  show("ray", hit ? `Hits the ${hit.body.user}, ${hit.distance.toFixed(1)} away` : "Hits nothing");
}

export function showShapesFrame() {
  world.step();
  const pairs = watch.pairs();
  const touching = new Set(pairs.flatMap(({ a, b }) => [a, b]));
  pen.clearRect(0, 0, WIDTH, HEIGHT);
  for (const body of shapes) paintShape(body, touching.has(body) ? CONTACT_COLOUR : "#5aa9ff");
  showContacts(pairs);
  showRay();
  pen.canvas.style.cursor = grip ? "grabbing" : bodyUnderPointer() ? "grab" : "crosshair";
}

pen.scale(pen.canvas.width / WIDTH, pen.canvas.height / HEIGHT);
Object.assign(pen, {
  font: "14px system-ui, sans-serif",
  textAlign: "center",
  textBaseline: "middle",
});
pen.canvas.addEventListener("pointermove", follow);
pen.canvas.addEventListener("pointerdown", grab);
pen.canvas.addEventListener("lostpointercapture", () => (grip = null));
pen.canvas.addEventListener("wheel", turn, { passive: false });
