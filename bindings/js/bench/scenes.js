import { measureShots } from "./shots.js";
import { measureWalkers } from "./walkers.js";

export async function measureAll() {
    return [...(await measureShots()), ...(await measureWalkers())];
}
