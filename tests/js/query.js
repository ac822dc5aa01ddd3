// Answers a line of `graze query` through the binding's public layer. Keys that it does not know go on
// to the binding as options, so it is the binding that refuses a misspelt one.
import * as graze from "graze2d";

const xy = (pair) => (Array.isArray(pair) ? { x: pair[0], y: pair[1] } : pair);
const pair = ({ x, y }) => [x, y];
const rect = ([x, y, width, height]) => ({ x, y, width, height });
const VECTORS = ["up", "origin", "pivot", "size", "scale", "one_way", "by"];

function options(json) {
    const camel = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    const entries = Object.entries(json);
    return Object.fromEntries(entries.map(([k, v]) => [camel(k), VECTORS.includes(k) ? xy(v) : v]));
}

/** The shape among an object's keys, and the keys that are left. */
function split({ point, box, circle, capsule, polygon, mask, at = [0, 0], ...rest }) {
    if (polygon) return [graze.polygon(polygon.map(xy)), rest];
    if (mask) return [graze.Mask.fromRows(mask).at(...at), rest];
    const [kind, numbers] = Object.entries({ point, box, circle, capsule }).find(([, given]) => given);
    return [graze[kind](...numbers), rest];
}

const shape = (json) => split(json)[0];
const pose = ({ at = [0, 0], ...rest } = {}) => ({ ...xy(at), ...options(rest) });

export function shapeToJson(given) {
    const { kind, mask, radius } = given;
    const points = given.points().map(pair);
    if (kind === "polygon") return { polygon: points };
    if (kind === "box") return { box: Object.values(given.bounds()) };
    if (kind !== "mask") return { [kind]: [...points.flat(), ...(kind === "point" ? [] : [radius])] };
    const row = (y) => Array.from({ length: mask.width }, (_, x) => ".#"[+mask.get(x, y)]).join("");
    return { mask: Array.from({ length: mask.height }, (_, y) => row(y)), at: points[0] };
}

const LETTERS = {
    ".": ["empty"], "#": ["solid"], "-": ["oneWay"], "*": ["trigger"], _: ["floor", 0.5, 0.5],
    "/": ["floor", 0, 1], "\\": ["floor", 1, 0], 7: ["ceiling", 0, 1], F: ["ceiling", 1, 0],
    a: ["floor", 0, 0.5], b: ["floor", 0.5, 1], c: ["floor", 1, 0.5], d: ["floor", 0.5, 0],
    A: ["ceiling", 0, 0.5], B: ["ceiling", 0.5, 1], C: ["ceiling", 1, 0.5], D: ["ceiling", 0.5, 0],
};

function splitMap({ tiles: rows, tile_size: size, tile_shapes = [], open, origin, ...rest }) {
    if (!rows) return [null, rest];
    const [tileWidth, tileHeight = tileWidth] = [size].flat();
    const tiles = [];
    const cells = rows.map((text, row) =>
        Array.from(text, (letter, column) => {
            const [kind, left = 0, right = 0] = LETTERS[letter];
            const shapes = tile_shapes.filter(({ cell }) => `${cell}` === `${column},${row}`).map(shape);
            return tiles.push({ kind, left: left * tileHeight, right: right * tileHeight, shapes }) - 1;
        }),
    );
    return [new graze.TileMap({ cells, tiles, tileWidth, tileHeight, open, origin: xy(origin) }), rest];
}

function impact(found) {
    if (!found) return { hit: false };
    const { time, index, normal, point, stop, cell } = found;
    const vectors = { normal: pair(normal), point: pair(point), stop: pair(stop) };
    return { hit: true, t: time, index, ...vectors, cell: cell && [cell.column, cell.row] };
}

function moved(body, result) {
    const blocked = Object.keys(result.blocked).filter((side) => result.blocked[side]).sort();
    return { at: pair(body), blocked, stuck: result.stuck, crushed: result.crushed };
}

function obstacle({ by = [0, 0], polyline, ...json }) {
    const [source, rest] = polyline ? [polyline.map(xy), json] : split(json);
    return { by, part: new graze.Obstacle(source, options(rest)) };
}

function slide({ slide: json, by, ticks = 1, gravity, obstacles = [], ...rest }, map) {
    const body = shape(json);
    const start = body.position();
    const moving = obstacles.map(obstacle);
    const level = [...moving.map(({ part }) => part), ...(map ? [map] : [])];
    const all = { path: [], on_floor: [], stuck: false, crushed: false, triggered: level.map(() => false) };
    let slid;
    for (let tick = 1; tick <= ticks; tick++) {
        for (const { by: [dx, dy], part } of moving) if (dx || dy) part.moveTo(tick * dx, tick * dy);
        const [dx, dy] = gravity && slid ? pair(slid.velocity) : by;
        slid = graze.moveAndSlide(body, dx + (gravity?.[0] ?? 0), dy + (gravity?.[1] ?? 0), level, options(rest));
        all.path.push([body.x - start.x, body.y - start.y]);
        all.on_floor.push(slid.onFloor);
        all.stuck ||= slid.stuck;
        all.crushed ||= slid.crushed;
        for (const contact of slid.contacts) all.triggered[contact.obstacle] ||= contact.trigger;
    }
    const normals = slid.contacts.filter(({ trigger }) => !trigger).map(({ normal }) => pair(normal));
    const last = { on_wall: slid.onWall, wedged: slid.wedged, velocity: pair(slid.velocity) };
    return { ...all, ...last, normals, floor_normal: slid.floor && pair(slid.floor.normal) };
}

const FORMATS = {
    double: [Float64Array, 1, "float"], float: [Float32Array, 1, "float"],
    24.8: [Int32Array, 256, "fixed_24_8"], 8.8: [Int16Array, 256, "fixed_24_8"],
    16.16: [Int32Array, 65536, "fixed_16_16"],
    int32: [Int32Array, 1, "integer"], int16: [Int16Array, 1, "integer"],
};

function batch({ batch: { format = "double", ...json }, shape: target, by, ...query }) {
    const [Type, one, name] = FORMATS[format] ?? [Float64Array, 1, format];
    const columns = { ...options(json), format: name };
    for (const [key, value] of Object.entries(columns)) {
        if (key === "shape") columns.shape = shape(value);
        else if (key === "shapes") columns.shapes = value.map(shape);
        else if (Array.isArray(value) && key !== "layers" && key !== "shapeIndex") {
            columns[key] = Type.from(value, (number) => (number ?? NaN) * one);
        }
    }
    const items = new graze.Batch(columns);
    let bad_item;
    try {
        items.check();
    } catch (error) {
        // The text format has no negative index. To the binding it is a bad item.
        if (!/^item/.test(error.message) || json.shape_index?.includes(-1)) throw error;
        bad_item = Number(/\d+/.exec(error.message)[0]);
    }
    if (!by && !json.velocity_x) return { ...items.test(shape(target), query), bad_item };
    const timed = items.sweep(shape(target), ...(by ?? [0, 0]), query);
    const of = (kind, key) => timed.filter((hit) => hit.kind === kind).map((hit) => hit[key]);
    const times = { hit_times: of("hit", "time"), graze_times: of("graze", "time") };
    return { hits: of("hit", "index"), grazes: of("graze", "index"), ...times };
}

function frame({ hitboxes = [], only = null, pose: json }) {
    const { x, y, pivot, size, ...more } = pose(json);
    const made = new graze.Frame(hitboxes.map((each) => ({ name: each.name, shape: shape(each) })), pivot, size);
    return [made, made.pose(x, y, more), only];
}

const KINDS = {
    slide,
    batch,
    overlap({ overlap }, map) {
        const [a, b] = overlap.map(shape);
        if (!map) return { hit: graze.overlap(a, b) };
        return { hit: map.overlap(a), cells: map.cells(a).map((cell) => [cell.column, cell.row]) };
    },
    sweep({ sweep, by, ...rest }, map) {
        const [mover, ...others] = sweep.map(shape);
        if (map) return impact(map.sweep(mover, ...by, options(rest)));
        return impact(graze.sweep(mover, ...by, others, options(rest)));
    },
    move({ move, by, solids = [], ...rest }, map) {
        const body = rect(move);
        const boxes = solids.map((solid) => ({ ...options(solid), box: rect(solid.box) }));
        return moved(body, map.move(body, ...by, { ...options(rest), solids: boxes }));
    },
    step({ step, by }, map) {
        const body = rect(step);
        return moved(body, map.step(body, ...by));
    },
    laser({ laser: points, shape: json, taper, graze: distance, by }) {
        const laser = new graze.Laser(points.map(([x, y, radius]) => ({ x, y, radius })), { taper });
        if (by) return impact(laser.sweep(shape(json), ...by));
        const near = laser.measure(shape(json));
        const where = { distance: near.distance, normal: pair(near.normal), point: pair(near.point) };
        return { ...laser.test(shape(json), distance), nearest: near.index, ...where };
    },
    sector({ sector: [x, y, radius, angle, spread], shapes }) {
        return { hits: graze.sectorHits({ x, y, radius, angle, spread }, shapes.map(shape)) };
    },
    swing({ swing, by: [dx, dy] = [], ...rest }) {
        const [mover, ...others] = swing.map(shape);
        return impact(graze.swingAll(mover, { dx, dy, ...options(rest) }, others)[0]);
    },
    place: (json) => ({ shape: shapeToJson(shape(json.place).place(pose(json.pose))) }),
    frames({ frames }) {
        const [[first, ...placed], second] = frames.map(frame);
        const found = first.pairs(...placed, ...second);
        return { pairs: found.map(({ a, b }) => [a, b]), points: found.map(({ point }) => pair(point)) };
    },
    paint({ paint, erase }) {
        const [canvas, brush] = paint.map(shape);
        graze.Mask.prototype.paint.call(canvas.mask, brush.shift(-canvas.x, -canvas.y), !erase);
        return { shape: shapeToJson(canvas), bounds: Object.values(canvas.mask.bounds()) };
    },
};

export function answer(json) {
    const [map, query] = splitMap(json);
    return KINDS[Object.keys(KINDS).find((kind) => kind in query)](query, map);
}
