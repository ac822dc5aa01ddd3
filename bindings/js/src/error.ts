import { item } from "./check.js";
import { STATUS_NAMES, type Status } from "./structs.js";
import { readText, wasm } from "./wasm.js";

/** What the core refused, in its own words. */
export class GrazeError extends Error {
    override name = "GrazeError";
    /** The cause, such as "concave" or "position". */
    readonly code: Status;

    /** @internal */
    constructor(status: number, place?: string) {
        super((place ? `${place}: ` : "") + readText(wasm.grz_message(status)));
        this.code = item(STATUS_NAMES, -status);
    }
}

/** Passes a count on, and throws a negative status. */
export function ok(status: number): number {
    if (status < 0) throw new GrazeError(status);
    return status;
}
