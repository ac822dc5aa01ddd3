// Checks of what a caller passes. WebAssembly would turn null into 0, and 1.5 into 1, in silence.

function describe(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (Array.isArray(value)) return "an array";
    if (typeof value === "function") return "a function";
    return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
    return new TypeError(`${name} must be ${wanted}, not ${describe(value)}`);
}

function notANumber(value: unknown, name: string): never {
    throw wrongType(name, "a number", value);
}

/** Short enough that engines always inline it. A real call would box a fraction. */
export function number(value: unknown, name: string): number {
    return typeof value === "number" ? value : notANumber(value, name);
}

export function between(value: unknown, name: string, least: number, most: number): number {
    const given = number(value, name);
    if (given >= least && given <= most) return given;
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${given}`);
}

export function finite(value: unknown, name: string): number {
    if (Number.isFinite(number(value, name))) return value as number;
    throw new RangeError(`${name} must be finite, not ${describe(value)}`);
}

export function whole(value: unknown, name: string, least: number, most: number): number {
    if (Number.isInteger(between(value, name, least, most))) return value as number;
    throw new RangeError(`${name} must be a whole number, not ${describe(value)}`);
}

export function int32(value: unknown, name: string): number {
    return whole(value, name, -0x80000000, 0x7fffffff);
}

export function byte(value: unknown, name: string): number {
    return whole(value, name, 0, 255);
}

/** 32 bits, with a sign or without, since `1 << 31` and `~1` are negative. */
export function bits(value: unknown, name: string): number {
    return whole(value, name, -0x80000000, 0xffffffff);
}

export function notZero(value: number, name: string): number {
    if (value === 0) throw new RangeError(`${name} cannot be 0; leave it out for the default`);
    return value;
}

export function flag(value: unknown, name: string): number {
    if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
    return value ? 1 : 0;
}

export function choice(value: unknown, name: string, choices: readonly unknown[]): number {
    const index = choices.indexOf(value);
    if (index < 0) throw wrongType(name, `one of ${choices.map(describe).join(", ")}`, value);
    return index;
}

export function isList(value: unknown): value is readonly unknown[] {
    return Array.isArray(value);
}

export function list<T>(value: readonly T[], name: string): readonly T[] {
    if (!isList(value)) throw wrongType(name, "an array", value);
    return value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function instance<T>(value: unknown, name: string, type: new (...given: never[]) => T): T {
    if (!(value instanceof type)) throw wrongType(name, `of the class ${type.name}`, value);
    return value;
}

export function checkKeys(options: unknown, known: ReadonlySet<string>): void {
    if (!isRecord(options)) throw wrongType("the options", "an object", options);
    for (const key in options) {
        if (!known.has(key)) {
            throw new TypeError(`there is no option "${key}"; there are ${[...known].join(", ")}`);
        }
    }
}

export function item<T>(items: ArrayLike<T>, index: number): T {
    const found = items[index];
    if (found === undefined) throw new RangeError(`a list has nothing at index ${index}`);
    return found;
}
