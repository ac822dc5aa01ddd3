// Who owns what in the wasm's memory. A block goes when its owner has been freed or collected, and no
// other block borrows it.
import { release } from "./heap.js";
import { checkNotHeld, claim } from "./scratch.js";

const collector = new FinalizationRegistry<Block>((block) => {
    block.drop();
});

/** The collector cannot see wasm memory, and would let a game that makes a grid in each frame run out
 * of it. So each owner also keeps an untouched buffer of its size, which the collector does count. */
const ballast = new WeakMap<object, ArrayBuffer>();

export function weigh(owner: object, size: number): void {
    ballast.set(owner, new ArrayBuffer(size));
}

export class Block {
    readonly #start: number;
    readonly #size: number;
    readonly #name: string;
    readonly #borrowed = new Map<Block, number>();
    #users = 1;
    #freed = false;
    /** Runs just before the memory goes. It must not refer to the owner. */
    destroy: ((at: number) => void) | undefined;

    constructor(owner: object, name: string, size: number) {
        this.#start = claim(size);
        this.#size = size;
        this.#name = name;
        collector.register(owner, this, this);
        weigh(owner, size);
    }

    get at(): number {
        if (this.#freed) throw new Error(`the ${this.#name} has been freed`);
        return this.#start;
    }

    borrow(other: Block): void {
        const count = this.#borrowed.get(other) ?? 0;
        if (count === 0) other.#users++;
        this.#borrowed.set(other, count + 1);
    }

    giveBack(other: Block): void {
        const count = this.#borrowed.get(other) ?? 0;
        if (count > 1) this.#borrowed.set(other, count - 1);
        else if (this.#borrowed.delete(other)) other.drop();
    }

    giveAllBack(): void {
        if (this.#borrowed.size === 0) return;
        for (const other of this.#borrowed.keys()) other.drop();
        this.#borrowed.clear();
    }

    free(): void {
        if (this.#freed) return;
        checkNotHeld();
        this.#freed = true;
        collector.unregister(this);
        this.drop();
    }

    drop(): void {
        if (--this.#users > 0) return;
        this.destroy?.(this.#start);
        release(this.#start, this.#size);
        this.giveAllBack();
    }
}
