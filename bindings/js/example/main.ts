// Pollen: gather the coins while thousands of bullets drift through the level. Only the hero's
// white core can be hit.
import { Bullets, capsule, circle, direction, draw, Hits, mapFromPhaser } from "graze2d";
import { moveAndSlide, Slid, type TileMap, Vec } from "graze2d";
import * as Phaser from "phaser";

const [WIDTH, HEIGHT] = [960, 528];
const [ROCK, PLANK, SLOPE, COIN] = [1, 2, 3, 4];
const TICK_MS = 1000 / 60;
const [SPEED, JUMP, GRAVITY] = [2.6, 8.4, 0.35];
const COLOURS = [0xff7eb6, 0x7ee0ff, 0xb79bff];
const FLOWERS = [{ x: 250, y: 70 }, { x: 480, y: 130 }, { x: 710, y: 70 }];
const GRAZE = { graze: 14 };

class Pollen extends Phaser.Scene {
    private readonly bullets = new Bullets(10_000, { radius: 2 });
    private readonly body = capsule(60, 460, 60, 470, 7);
    private readonly core = circle(0, 0, 2);
    private readonly walker = {
        up: { x: 0, y: -1 }, maxSlope: 50, snapDown: 4, dropThrough: false, contacts: true,
    };
    // Results are written into these, so that a tick makes no garbage.
    private readonly slid = new Slid();
    private readonly hits = new Hits();
    private readonly heading = new Vec();
    private readonly score = { coins: 0, hits: 0, grazes: 0 };
    private ticks = 0;
    private lag = 0;

    private layer!: Phaser.Tilemaps.TilemapLayer;
    private map!: TileMap;
    private swarm!: Phaser.GameObjects.Blitter;
    private pen!: Phaser.GameObjects.Graphics;
    private keys!: Record<"LEFT" | "RIGHT" | "UP" | "DOWN" | "H", Phaser.Input.Keyboard.Key>;

    preload(): void {
        this.load.svg("tiles", "tiles.svg");
        this.load.tilemapTiledJSON("level", "level.json");
    }

    create(): void {
        const level = this.make.tilemap({ key: "level" });
        level.addTilesetImage("tiles");
        this.layer = level.createLayer("level", "tiles") as Phaser.Tilemaps.TilemapLayer;
        this.layer.setCollision([ROCK, SLOPE]);
        this.layer.forEachTile((tile) => {
            if (tile.index === PLANK) tile.setCollision(false, false, true, false);
        });
        this.map = mapFromPhaser(this.layer, {
            kind: (tile) => (tile.index === COIN ? "trigger" : undefined),
        });

        this.pen = this.add.graphics().setDepth(1);
        COLOURS.forEach((colour, i) => this.pen.fillStyle(colour).fillCircle(6 * i + 3, 3, 2));
        this.pen.generateTexture("pollen", 6 * COLOURS.length, 6);
        COLOURS.forEach((_, i) => this.textures.get("pollen").add(i, 0, 6 * i, 0, 6, 6));
        this.swarm = this.add.blitter(-3, -3, "pollen");
        this.keys = this.input.keyboard?.addKeys("LEFT,RIGHT,UP,DOWN,H") as typeof this.keys;
        while (this.ticks < 600) this.moveBullets();
    }

    override update(_: number, elapsed: number): void {
        for (this.lag += Math.min(elapsed, 100); this.lag >= TICK_MS; this.lag -= TICK_MS) {
            this.moveBullets();
            this.moveHero();
            const { hits, grazes } = this.bullets.test(this.core, GRAZE, this.hits);
            this.score.grazes += grazes.length;
            this.score.hits += this.bullets.remove(hits);
            if (hits.length > 0) this.cameras.main.shake(80, 0.004);
        }
        this.show();
    }

    private moveBullets(): void {
        const { bullets, ticks } = this;
        if (ticks % 6 === 0) {
            FLOWERS.forEach(({ x, y }, flower) => {
                const spin = ticks * (flower === 1 ? -0.21 : 0.13);
                for (let petal = 0; petal < 360; petal += 24) {
                    const heading = direction(spin + petal, this.heading);
                    bullets.spawn(x, y, heading.x * 0.6, heading.y * 0.6, 2, flower);
                }
            });
        }
        bullets.advance();
        bullets.remove(this.map.hits(bullets, undefined, this.hits).hits);
        this.ticks++;
    }

    private moveHero(): void {
        const { keys, slid, body } = this;
        const dx = SPEED * (Number(keys.RIGHT.isDown) - Number(keys.LEFT.isDown));
        const dy = slid.onFloor && keys.UP.isDown ? -JUMP : slid.velocity.y + GRAVITY;
        this.walker.dropThrough = keys.DOWN.isDown;
        moveAndSlide(body, dx, dy, this.map, this.walker, slid);
        this.core.moveTo(body.x, body.y + 5);
        for (const { cell } of slid.contacts) {
            if (cell.kind !== "trigger") continue;
            this.map.set(cell.column, cell.row, 0);
            this.layer.removeTileAt(cell.column, cell.row);
            this.score.coins++;
        }
    }

    private show(): void {
        const { bullets, swarm, pen, body, core, score } = this;
        const bobs = swarm.children.list;
        while (bobs.length < bullets.count) swarm.create(0, 0);
        bobs.forEach((bob, i) => {
            bob.visible = i < bullets.count;
            bob.setPosition(bullets.x[i] ?? 0, bullets.y[i] ?? 0).setFrame(bullets.tag[i]);
        });
        pen.clear().fillStyle(0x3ecf7a).fillRoundedRect(body.x - 7, body.y - 7, 14, 24, 7);
        pen.fillStyle(0xffffff).fillCircle(core.x, core.y, 3).lineStyle(1, 0xffffff);
        if (this.keys.H.isDown) {
            draw([this.map, body], (x1, y1, x2, y2) => pen.lineBetween(x1, y1, x2, y2));
        }
        const text = `${score.coins} coins, ${score.hits} hits, ${score.grazes} grazes`;
        document.getElementById("score")?.replaceChildren(`${text}, ${bullets.count} bullets`);
    }
}

new Phaser.Game({
    width: WIDTH,
    height: HEIGHT,
    backgroundColor: "#161b2e",
    roundPixels: true,
    fps: { smoothStep: false },
    audio: { noAudio: true },
    scene: Pollen,
});
