export function seeded(seed) {
    return (low, high) => {
        seed = (seed * 48271) % 2147483647;
        return low + (seed % ((high - low) * 4)) / 4;
    };
}

/** Microseconds for one call: the least of several rounds, each long enough for a browser's clock. */
export function time(tick) {
    let least = Infinity;
    for (let round = 0; round < 40; round++) {
        const start = performance.now();
        let calls = 0;
        do tick(calls++);
        while (performance.now() - start < 4);
        least = Math.min(least, (1000 * (performance.now() - start)) / calls);
        if (round >= 8 && least > 20000) break;
    }
    return least;
}

export function expectClose(what, ours, theirs, share) {
    if (!(Math.abs(ours - theirs) <= share * ours)) throw new Error(`${what}: ${ours} against ${theirs}`);
}
