// tests/scene/scripted_scene.c through the public API, with the same draws in the same order.
import * as hitgrid from "hitgrid";

const [WALKER, BULLET, PROP, LEVEL, PICKUP] = [1, 2, 4, 8, 16];
const [ACTORS, WALKERS, FRAMES, REPLAYED_FRAMES, CAPACITY] = [120, 12, 24, 4, 16];
const [COLUMNS, ROWS, TILE, TILE_TYPES, SIDE] = [24, 16, 8, 5, 128];
const [CROWD, CROWD_SIDE] = [17000, 400];
const [LINES, BATCH] = [512, 4];
const LINE_KINDS = { shapes: 1, bounds: 2, contacts: 8 };

const RESPONSES = ["slide", "stop", "bounce", "cross", "ignore"];
const MOVE_FLAGS = [null, "stopAtCeiling", "creaseIsGround", "pushOut", "dryRun", "dropThrough"];

const TRIANGLE = [-4, 3, 4, 3, 1, -5];
const PENTAGON = [-3, -4, 3, -4, 5, 1, 0, 5, -5, 1];
const STICK = [-4, -1, 3, 2];
const RAMP = [0, TILE, TILE, TILE, TILE, 0];
const COMB = [0, 0, 9, 0, 9, 6, 7, 6, 6, 2, 5, 7, 3, 3, 0, 8];
const OUTLINE = { kind: "outline", points: COMB };
const PARTS = [{ kind: "circle", radius: 2, offsetX: -3 }, OUTLINE];

let choices, hash;

const times = (length, make) => Array.from({ length }, (_, i) => make(i));

function xorshift(word) {
  word ^= word << 13;
  word ^= word >>> 17;
  return (word ^ (word << 5)) >>> 0;
}

function below(limit) {
  choices = xorshift(choices);
  return (choices >>> 8) % limit;
}

const between = (low, high) => low + below((high - low) * 16) / 16;

function anyShape() {
  const size = between(2, 6);
  const shapes = [
    { kind: "box", width: size * 2, height: size + 1 },
    { kind: "circle", radius: size, offsetX: 1, offsetY: -2 },
    { kind: "capsule", radius: 2, height: size + 4 },
    { kind: "capsule", radius: size / 2, points: STICK },
    ...[TRIANGLE, PENTAGON, STICK].map((points) => ({ kind: "polygon", points })),
    OUTLINE,
    { kind: "chain", radius: size / 8, points: PENTAGON },
    { kind: "compound", offsetY: -size, parts: PARTS },
  ];
  return shapes[below(shapes.length)];
}

function anyPose(side) {
  return { x: between(0, side), y: between(0, side), angle: below(2) ? between(-7, 7) : 0 };
}

function anyBox(side) {
  const [minX, minY] = [between(0, side), between(0, side)];
  return { minX, minY, maxX: minX + between(0, 6), maxY: minY + between(0, 6) };
}

function fold(...words) {
  for (const word of words) hash = (xorshift(hash ^ Number(word)) + 0x9e3779b9) >>> 0;
}

function foldFloats(floats) {
  for (const bits of new Uint32Array(Float32Array.from(floats).buffer)) fold(bits);
}

function added(bodyOrWatch) {
  fold(bodyOrWatch.id);
  return bodyOrWatch;
}

const idOf = (body) => body?.id ?? 0;
const foldBox = (box) => foldFloats([box.minX, box.minY, box.maxX, box.maxY]);

function foldPairs(ids) {
  fold(ids.length / 2);
  for (const id of ids) fold(id);
}

function foldContact({ normalX, normalY, depth, t, points, ...rest }) {
  foldFloats([normalX, normalY, depth, t, ...points]);
  fold(rest.tileColumn, rest.tileRow, rest.began, rest.partA, rest.partB);
}

function foldMeeting(contact) {
  fold(contact !== null);
  if (contact) foldContact(contact);
}

function foldHitFields(hit) {
  fold(idOf(hit.body));
  foldFloats([hit.t, hit.distance, hit.x, hit.y, hit.normalX, hit.normalY]);
  fold(hit.startedInside, hit.tileColumn ?? -1, hit.tileRow ?? -1, hit.part);
}

function foldHits(hits) {
  fold(hits.length);
  hits.slice(0, CAPACITY).forEach(foldHitFields);
}

function foldSpans(spans) {
  fold(spans.length);
  for (const { entry, exit, endedInside } of spans.slice(0, CAPACITY)) {
    [entry, exit].forEach(foldHitFields);
    fold(endedInside);
  }
}

function foldUnorderedWatch({ world, unordered }) {
  const users = world.getUsers(unordered.pairIds());
  let sum = 0;
  for (let i = 0; i < users.length; i += 2) sum += (users[i] + 1) * (users[i + 1] + ACTORS);
  fold(users.length / 2, sum);
}

const foldHit = (hit) => foldHits(hit ? [hit] : []);
const foldBodies = (bodies) => fold(bodies.length, ...bodies.slice(0, CAPACITY).map(idOf));

function foldWatch(watch, hasEvents) {
  foldPairs(watch.pairIds());
  for (const pairs of hasEvents ? [watch.entered(), watch.exited()] : [[], []])
    foldPairs(pairs.flatMap(({ a, b }) => [a.id, b.id]));
  for (const { contact } of watch.pairs()) if (contact) foldContact(contact);
}

const foldWorld = (world) => fold(world.hash() & 0xffffffffn, world.hash() >> 32n);

function testTwoShapes() {
  const [a, b, poseA, poseB, way] = [anyShape(), anyShape(), anyPose(16), anyPose(16), anyPose(24)];
  const options = { touchingCounts: below(2) === 1 };
  fold(hitgrid.overlap(a, poseA, b, poseB, options));
  foldMeeting(hitgrid.collide(a, poseA, b, poseB, options));
  const gap = hitgrid.distance(a, poseA, b, poseB);
  foldFloats([gap.distance, gap.aX, gap.aY, gap.bX, gap.bY]);
  foldHit(hitgrid.cast(a, poseA, way.x, way.y, b, poseB, options));
  foldBox(hitgrid.shapeBounds(a, poseA));
}

function splitAnOutline() {
  const pieces = hitgrid.splitOutline(COMB);
  fold(pieces.length);
  for (const { points } of pieces) foldFloats(points);
}

function searchBoxes(config) {
  const boxes = times(CROWD, () => Object.values(anyBox(CROWD_SIDE))).flat();
  const broadPhase = new hitgrid.BroadPhase({ ...config, touchingCounts: true });
  foldPairs(broadPhase.findPairs(boxes));
  foldPairs(broadPhase.findPairsBetween(boxes.slice(0, 4 * 300), boxes.slice(4 * 300, 4 * 2300)));
}

const WATCHES = [
  [WALKER | PICKUP, WALKER | PICKUP | PROP, { contacts: true }],
  [WALKER, PICKUP | LEVEL, { events: true }],
  [BULLET, PROP | LEVEL, { swept: true, first: true }],
  [BULLET, BULLET | WALKER, { swept: true, events: true }],
  [PROP, PROP | LEVEL, { contacts: true, first: true }],
];

function addLevel(world) {
  const ramp = { kind: "solid", shape: { kind: "polygon", points: RAMP } };
  const types = [
    { kind: "empty" },
    { kind: "solid" },
    { kind: "oneWay" },
    ramp,
    { kind: "solid", shape: OUTLINE },
  ];
  const tiles = times(COLUMNS * ROWS, (i) => {
    const tile = i < COLUMNS * (ROWS - 1) ? below(24) : 1;
    return tile < TILE_TYPES ? tile : 0;
  });
  const size = { columns: COLUMNS, rows: ROWS, tileWidth: TILE, overhang: 1 };
  return added(world.addTileMap({ tiles, types, ...size, x: -32, y: 4, layer: LEVEL }));
}

function addActor(world, user) {
  const layer = user < WALKERS ? WALKER : [BULLET, PROP, PICKUP][user % 3];
  return added(
    world.addBody({ shape: anyShape(), ...anyPose(SIDE), group: user % 5, user, layer }),
  );
}

function changeAnActor({ world, actors }) {
  const number = WALKERS + below(ACTORS - WALKERS);
  const [body, shape, pose] = [actors[number], anyShape(), anyPose(SIDE)];
  const changes = [
    () => {
      body.remove();
      actors[number] = addActor(world, number);
    },
    () => body.teleport(pose.x, pose.y),
    () => (body.angle = pose.angle),
    () => (body.shape = shape),
    () => (body.layer = below(2) ? PROP : PICKUP),
    () => (body.group = below(5)),
    () => (body.enabled = below(3) !== 0),
    () => (body.oneWay = below(2) === 1),
    () => (body.weight = between(1, 9)),
  ];
  (changes[below(12)] ?? (() => body.setPosition(pose.x, pose.y)))();
}

function changeInBatches({ world, actors }) {
  const bodies = actors.slice(WALKERS + below(ACTORS - WALKERS - 2 * BATCH));
  const poses = times(BATCH, () => Object.values(anyPose(SIDE)));
  const places = times(BATCH, () => Object.values(anyPose(SIDE)).slice(0, 2));
  world.setPoses(bodies.slice(0, BATCH), poses.flat());
  world.teleportBodies(bodies.slice(BATCH, 2 * BATCH), places.flat());
  world.shift(between(-1, 1), between(-1, 1));
}

function changeATile(map) {
  const [column, row] = [below(COLUMNS), below(ROWS - 1)];
  fold(map.getTile(column, row));
  map.setTile(column, row, below(TILE_TYPES));
}

function foldMove(end) {
  foldFloats([end.x, end.y, end.dx, end.dy]);
  fold(...[end.ground, end.ceiling, end.wall].map(idOf), end.groundPart);
  foldFloats([end.groundNormalX, end.groundNormalY, end.wallNormalX, end.wallNormalY]);
  foldHits(end.hits);
  for (const { moverX, moverY, response } of end.hits.slice(0, CAPACITY)) {
    foldFloats([moverX, moverY]);
    fold(RESPONSES.indexOf(response));
  }
}

function walk({ map }, body) {
  try {
    fold(body.pushOut(6, { layers: LEVEL | PROP }));
  } catch (error) {
    if (error.status !== "crushed") throw error;
    fold(2);
  }
  const [dx, dy, flag] = [between(-10, 10), between(-6, 12), MOVE_FLAGS[below(6)]];
  const layers = { slide: LEVEL | PROP, stop: WALKER, bounce: BULLET, cross: PICKUP };
  const options = { up: [0, -1], snap: 2, stepHeight: between(0, 5), cornerNudge: between(0, 3) };
  const response = RESPONSES[below(RESPONSES.length)];
  if (flag) options[flag] = true;
  if (below(4) === 0) options.responses = [{ body: map, response }];
  foldMove(body.move(dx, dy, { ...layers, ...options }));
}

function walkInABatch({ world, actors }) {
  const ways = times(2 * BATCH, () => between(-10, 10));
  const options = { slide: LEVEL | WALKER, cross: PICKUP };
  world.moveBodies(actors.slice(0, BATCH), ways, options).forEach(foldMove);
}

function moveAPlatform({ actors }) {
  const [platform, dx, dy] = [actors[below(ACTORS)], between(-6, 6), between(-6, 6)];
  const options = { riders: WALKER | PICKUP, walls: LEVEL, up: [0, -1], squeeze: 1 };
  options.turn = below(2) ? between(-1, 1) : 0;
  options.stacks = below(2) === 1;
  foldBodies(platform.movePlatform(dx, dy, options));
}

function ask({ world, actors, map }) {
  const body = actors[below(ACTORS)];
  const filter = { layers: below(32), ignore: body, group: below(5) };
  const [shape, at, box] = [anyShape(), anyPose(SIDE), anyBox(SIDE)];
  const [dx, dy] = [between(-40, 40), between(1, 40)];
  foldBodies(world.queryPoint(at.x, at.y, filter));
  foldBodies(world.queryAabb(box, filter));
  foldBodies(world.queryShape(shape, at, filter));
  foldBodies(world.queryBody(body, filter));
  foldHits(world.queryNearest(at.x, at.y, 20, { ...filter, count: CAPACITY }));
  foldHit(world.castRay(at.x, at.y, dx, dy, filter));
  fold(world.castRayAny(at.x, at.y, dx, dy, filter));
  foldHits(world.castRayAll(at.x, at.y, dx, dy, filter));
  foldHit(world.castShape(shape, at, dx, dy, filter));
  foldHits(world.castShapeAll(shape, at, dx, dy, filter));
  foldSpans(world.castRaySpans(at.x, at.y, dx, dy, filter));
  foldMeeting(body.collide(map));
  foldBox(body.bounds());
  foldFloats([body.weight]);
  fold(body.layer, body.user);
}

function castABatch({ world, actors }) {
  const rays = times(BATCH, (group) => {
    const [{ x, y }, ignore] = [anyPose(SIDE), actors[below(ACTORS)]];
    return { x, y, dx: group * between(-9, 9), dy: group * between(-9, 9), ignore, group };
  });
  const filter = { layers: PROP | LEVEL | PICKUP };
  const blocked = world.castRayAnyMany(rays, filter);
  world.castRayMany(rays, filter).forEach((hit, i) => {
    foldHit(hit);
    fold(blocked[i]);
  });
}

function playAFrame(game) {
  times(20, () => changeAnActor(game));
  changeInBatches(game);
  changeATile(game.map);
  times(4, () => moveAPlatform(game));
  game.actors.slice(0, WALKERS).forEach((body) => walk(game, body));
  walkInABatch(game);
  game.world.step();
  game.watches.forEach((watch, i) => foldWatch(watch, WATCHES[i][2].events));
  foldUnorderedWatch(game);
  game.watches[0].separate({ strength: 0.5, fixedLayers: PROP });
  times(8, () => ask(game));
  castABatch(game);
  foldWorld(game.world);
}

function draw(world) {
  const lines = world.draw(Object.keys(LINE_KINDS), { minX: 40, minY: 40, maxX: 80, maxY: 80 });
  fold(lines.length);
  for (const { x1, y1, x2, y2, kind, body } of lines.slice(0, LINES)) {
    foldFloats([x1, y1, x2, y2]);
    fold(LINE_KINDS[kind], idOf(body));
  }
}

function playTheGame(config) {
  const [first, copy] = times(2, () => new hitgrid.World({ ...config, zeroLengthCasts: true }));
  const map = addLevel(first);
  const actors = times(ACTORS, (number) => addActor(first, number));
  const watches = WATCHES.map((settings) => added(first.addWatch(...settings)));
  const unordered = added(first.addWatch(BULLET | PROP, PROP | PICKUP, { unordered: true }));
  times(FRAMES, () => playAFrame({ world: first, map, actors, watches, unordered }));
  copy.copyFrom(first);
  first.free();
  const bytes = copy.save();
  fold(bytes.length);
  copy.load(bytes);
  foldBodies(copy.getBodies({ layers: PROP }));
  fold(copy.getWatches().length);
  const replay = {
    world: copy,
    map: copy.getBody(map.id),
    actors: actors.map(({ id }) => copy.getBody(id)),
    watches: watches.map(({ id }) => copy.getWatch(id)),
    unordered: copy.getWatch(unordered.id),
  };
  times(REPLAYED_FRAMES, () => playAFrame(replay));
  draw(copy);
}

function playTheCrowd(config) {
  const world = new hitgrid.World(config);
  const watch = added(world.addWatch(WALKER, WALKER, { contacts: true }));
  const shapes = [
    { width: 3, height: 4 },
    { kind: "circle", radius: 2 },
  ];
  const bodies = times(CROWD, (i) => added(world.addBody({ shape: shapes[i % 2] })));
  world.setPositions(
    bodies,
    times(2 * CROWD, () => between(0, CROWD_SIDE)),
  );
  world.step();
  foldWatch(watch, false);
  watch.separate();
  foldFloats(world.getPositions(bodies));
  foldWorld(world);
}

/** Returns the hash as eight hexadecimal digits. */
export function playScene(config) {
  [choices, hash] = [2463534242, 0];
  times(400, testTwoShapes);
  splitAnOutline();
  searchBoxes(config);
  playTheGame(config);
  playTheCrowd(config);
  return hash.toString(16).padStart(8, "0");
}
