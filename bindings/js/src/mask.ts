import { Block } from "./block.js";
import { flag, int32, number, whole, wrongType } from "./check.js";
import { ok } from "./error.js";
import { bytes, release, view } from "./heap.js";
import { GRZ, grz_mask, grz_pixels, grz_rect, grz_shape, grz_vec } from "./raw.js";
import { result } from "./results.js";
import { begin, claim, take } from "./scratch.js";
import { beginShape, Shape, stageShape } from "./shape.js";
import { type PixelFields, readRect, readVec, Rect, type Transform, Vec } from "./structs.js";
import { writePixelFields, writeTransform } from "./structs.js";
import { wasm } from "./wasm.js";

/** An ImageData, or anything else with rows of RGBA bytes. */
export interface Pixels {
    readonly data: Uint8ClampedArray | Uint8Array;
    readonly width: number;
    readonly height: number;
}

/** A pixel is solid from `minAlpha` up (128), unless it has the colour `key`, as 0xRRGGBB. */
export type PixelOptions = PixelFields;

/** One bit for each pixel of a sprite or a terrain. `at` makes a shape of it. */
export class Mask {
    readonly #block: Block;
    readonly #size: number;

    /** A mask with no solid pixel. */
    constructor(width: number, height: number) {
        whole(width, "width", 0, GRZ.MAX_EXTENT);
        whole(height, "height", 0, GRZ.MAX_EXTENT);
        this.#size = wasm.grz_mask_bytes(width, height);
        this.#block = new Block(this, "mask", grz_mask.SIZE + this.#size);
        const { at } = this.#block;
        ok(wasm.grz_mask_blank(at, width, height, at + grz_mask.SIZE, this.#size));
    }

    static fromPixels(image: Pixels, options?: PixelOptions): Mask {
        const { data, width, height } = image;
        const keyed = options?.key !== undefined;
        if (!(data instanceof Uint8ClampedArray || (data as unknown) instanceof Uint8Array)) {
            throw wrongType("an image's data", "a Uint8ClampedArray or a Uint8Array", data);
        }
        begin();
        const pixels = writePixelFields(options);
        const size = 4 * number(width, "width") * number(height, "height");
        if (data.length !== size) {
            throw new RangeError(`${width} x ${height} RGBA is ${size} bytes, not ${data.length}`);
        }
        const mask = new Mask(width, height);
        const { at } = mask.#block;
        const copy = claim(size + 1); // too large, and too rare, for the scratch area to keep
        try {
            bytes.set(data, copy);
            view.setInt32(pixels + grz_pixels.data, copy, true);
            view.setInt32(pixels + grz_pixels.width, width, true);
            view.setInt32(pixels + grz_pixels.height, height, true);
            view.setUint8(pixels + grz_pixels.use_key, keyed ? 1 : 0);
            ok(wasm.grz_mask_from_pixels(at, pixels, at + grz_mask.SIZE, mask.#size));
        } finally {
            release(copy, size + 1);
        }
        return mask;
    }

    /** A mask from rows of "#" and ".". */
    static fromRows(rows: readonly string[]): Mask {
        const width = rows[0]?.length ?? 0;
        const bad = rows.findIndex(
            (row) => typeof row !== "string" || row.length !== width || /[^#.]/.test(row),
        );
        if (bad >= 0) {
            throw new TypeError(`row ${bad + 1} of a mask must be ${width} of "#" and "."`);
        }
        const mask = new Mask(width, rows.length);
        rows.forEach((row, y) => {
            for (let x = 0; x < width; x++) mask.set(x, y, row[x] === "#");
        });
        return mask;
    }

    /** @internal */
    get block(): Block {
        return this.#block;
    }

    get width(): number {
        return view.getInt32(this.#block.at + grz_mask.width, true);
    }

    get height(): number {
        return view.getInt32(this.#block.at + grz_mask.height, true);
    }

    /** A shape with the mask's top-left corner at (x, y). It sees later changes to the pixels. */
    at(x: number, y: number): Shape {
        const shape = beginShape();
        ok(wasm.grz_mask_shape(shape, this.#block.at, number(x, "x"), number(y, "y")));
        return new Shape().read(shape, this);
    }

    /** Whether a pixel is solid. Those outside are not. */
    get(x: number, y: number): boolean {
        return wasm.grz_mask_get(this.#block.at, int32(x, "x"), int32(y, "y")) !== 0;
    }

    set(x: number, y: number, solid = true): void {
        ok(wasm.grz_mask_set(this.#block.at, int32(x, "x"), int32(y, "y"), flag(solid, "solid")));
    }

    /** Sets or clears each pixel that a shape overlaps, in the mask's own pixels. */
    paint(brush: Shape, solid = true): void {
        begin();
        ok(wasm.grz_mask_paint(this.#block.at, stageShape(brush), flag(solid, "solid")));
    }

    /** The number of solid pixels. */
    count(): number {
        return ok(wasm.grz_mask_count(this.#block.at));
    }

    /** The smallest rectangle that holds the solid pixels. */
    bounds(out?: Rect): Rect {
        begin();
        const at = take(grz_rect.SIZE);
        ok(wasm.grz_mask_bounds(this.#block.at, at));
        return readRect(at, result(out, Rect));
    }

    /** A flipped, scaled and rotated copy, as a shape with the pivot at (0, 0), ready to `place`. */
    transform(transform: Transform): Shape {
        const shape = beginShape();
        const how = writeTransform(transform);
        const size = wasm.grz_mask_transform_bytes(this.#block.at, how);
        const memory = take(size);
        ok(wasm.grz_mask_transform(shape, this.#block.at, how, memory, size));
        const made = view.getInt32(shape + grz_shape.mask, true);
        const width = view.getInt32(made + grz_mask.width, true);
        const copy = new Mask(width, view.getInt32(made + grz_mask.height, true));
        const stamp = take(grz_shape.SIZE);
        ok(wasm.grz_mask_shape(stamp, made, 0, 0));
        ok(wasm.grz_mask_paint(copy.#block.at, stamp, 1));
        return new Shape().read(shape, copy);
    }

    /** The normal of the slope that the pixels draw near (x, y), in the mask's own pixels. */
    normal(x: number, y: number, out?: Vec): Vec {
        const shape = beginShape();
        const normal = take(grz_vec.SIZE);
        ok(wasm.grz_mask_shape(shape, this.#block.at, 0, 0));
        ok(wasm.grz_mask_normal(shape, number(x, "x"), number(y, "y"), normal));
        return readVec(normal, result(out, Vec));
    }

    /** Gives the memory back now, and not when the mask is collected. */
    free(): void {
        this.#block.free();
    }
}
