export function seeded(seed) {
    return (low, high) => {
        seed = (seed * 48271) % 2147483647;
        return low + (seed % ((high - low) * 4)) / 4;
    };
}

/** Microseconds for one tick: the mean over a lap of ticks, each at the least of several laps. */
export function time(tick, ticks, laps) {
    const least = Array(ticks).fill(Infinity);
    for (let call = 0; call < ticks * laps; call++) {
        const start = performance.now();
        tick();
        least[call % ticks] = Math.min(least[call % ticks], performance.now() - start);
    }
    return (1000 * least.reduce((a, b) => a + b)) / ticks;
}

export function expectClose(what, ours, theirs, share) {
    if (!(Math.abs(ours - theirs) <= share * ours)) throw new Error(`${what}: ${ours} against ${theirs}`);
}
