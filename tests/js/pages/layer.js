// Tiles whose art is just their collision shapes, in all eight flips. What Phaser paints must be solid.
/* global Phaser */
import { mapFromPhaser, point } from "graze2d";
import { addHero } from "../manual-phaser.js";

const corners = (...list) => list.map(([x, y]) => ({ x, y }));
const OBJECTS = [
    { x: 0, y: 0, width: 16, height: 16 },
    { x: 0, y: 0, polygon: corners([0, 0], [14, 0], [14, 4], [5, 4], [5, 11], [0, 11]) },
    { x: 2, y: 2, polygon: corners([-9, 0], [10, 3], [0, 25]) },
    { x: 1, y: 4, width: 10, height: 10, ellipse: true },
    { x: 6, y: -3, width: 14, height: 9, ellipse: true, rotation: 30 },
    { x: 6, y: 1, width: 9, height: 5, rotation: 40 },
];

function paint(scene, name, size) {
    const pen = scene.textures.createCanvas(name, size * OBJECTS.length, size).context;
    OBJECTS.forEach(({ x, y, width, height, rotation = 0, ellipse, polygon }, i) => {
        pen.save();
        pen.translate(size * i, 0);
        pen.clip(new Path2D(`M0 0h${size}v${size}H0z`));
        pen.translate(x, y);
        pen.rotate((rotation * Math.PI) / 180);
        pen.beginPath();
        if (ellipse) pen.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 7);
        else if (polygon) for (const corner of polygon) pen.lineTo(corner.x, corner.y);
        else pen.rect(0, 0, width, height);
        pen.fillStyle = "white";
        pen.fill();
        pen.restore();
    });
}

/** Each tile has a free cell on all sides, and its size is `size` on a grid of `grid`. */
function addLayer(scene, size, grid) {
    const name = `${size} on ${grid}`;
    paint(scene, name, size);
    const [width, height] = [18, 2 * OBJECTS.length + 2];
    const data = Array(width * height).fill(0);
    OBJECTS.forEach((_, i) => {
        for (let flips = 0; flips < 8; flips++) data[(2 * i + 1) * width + 2 * flips] = i + 1 + flips * 2 ** 29;
    });
    const properties = [{ name: "collides", type: "bool", value: true }];
    const tiles = OBJECTS.map((object, id) => ({ id, properties, objectgroup: { objects: [object] } }));
    const image = { image: name, imagewidth: size * tiles.length, imageheight: size };
    const json = {
        orientation: "orthogonal", version: 1.1, width, height, tilewidth: grid, tileheight: grid,
        tilesets: [{ firstgid: 1, name, tilewidth: size, tileheight: size, tiles, ...image }],
        layers: [{ type: "tilelayer", name, x: 0, y: 0, width, height, data, visible: true, opacity: 1 }],
    };
    scene.cache.tilemap.add(name, { format: Phaser.Tilemaps.Formats.TILED_JSON, data: json });
    const level = scene.make.tilemap({ key: name });
    return level.createLayer(name, level.addTilesetImage(name)).setCollisionByProperty({ collides: true });
}

/** Counts the pixels that are well inside or outside the art, and those where the map disagrees. */
async function compare(scene, layer) {
    const map = mapFromPhaser(layer, { open: true });
    await new Promise((resolve) => scene.game.events.once("postrender", resolve));
    const { data, width, height } = scene.game.context.getImageData(0, 0, 640, 420);
    const red = (x, y) => data[4 * (y * width + x)];
    const counts = { solid: 0, wrong: 0 };
    for (let y = 2; y < height - 2; y += 2) {
        for (let x = 2; x < width - 2; x += 2) {
            const around = [[0, 0], [-2, -2], [2, -2], [-2, 2], [2, 2]].map(([dx, dy]) => red(x + dx, y + dy));
            const painted = around.every((value) => value === 255);
            if (!painted && around.some(Boolean)) continue;
            counts.solid += painted;
            counts.wrong += painted !== map.overlap(point(x + 0.5, y + 0.5));
        }
    }
    layer.setVisible(false);
    return counts;
}

async function create() {
    const fitting = await compare(this, addLayer(this, 16, 16).setPosition(21, 9).setScale(2, 1.75));
    const large = await compare(this, addLayer(this, 16, 10).setPosition(5, 30).setScale(2.5));

    const layer = addLayer(this, 32, 32).setVisible(false);
    const sprite = this.add.zone(8, 10, 1, 1);
    const tick = addHero(this, layer, sprite);
    for (let i = 0; i < 60; i++) tick();
    const tile = layer.getTileAt(0, 1).setCollision(false, false, true, false);
    const oneWay = mapFromPhaser(layer).at(1, 33).kind;
    tile.setCollision(true, false, false, false);
    let refusal;
    try {
        mapFromPhaser(layer);
    } catch (error) {
        refusal = error.message;
    }
    window.result = { fitting, large, landed: sprite.y, oneWay, refusal };
}

new Phaser.Game({ type: Phaser.CANVAS, width: 640, height: 420, audio: { noAudio: true }, scene: { create } });
