import { normalizeText } from "./values";

// A source cannot aim for collisions under a seed that it does not know. No result depends on the seed.
export const SEED = (Math.random() * 2 ** 30) | 0;

const SPACE = 0x20;
const float = new Float64Array(1);
const floatHalves = new Int32Array(float.buffer);

export function mix(hash: number, part: number): number {
  const product = Math.imul(hash ^ part, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The mask of a table whose size is the first power of two with room for `count` slots. */
export function maskFor(count: number): number {
  return -1 >>> Math.clz32(count | 1);
}

/** A hash on which equal simple values agree. Empty is 0. */
export function hashValue(value: unknown): number {
  if (typeof value === "string") return hashText(value, false);
  if (typeof value !== "number") return value === null || value === undefined ? 0 : value ? 1 : 2;
  if (Number.isNaN(value)) return 3;
  float[0] = value + 0; // -0 becomes 0
  return mix(mix(SEED, floatHalves[0]), floatHalves[1]);
}

/** Most text is normal already, which shows in the same pass that hashes it. */
function hashText(text: string, isNormal: boolean): number {
  if (text.length === 0) return 0;
  let hash = SEED;
  let last = SPACE;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if ((code <= SPACE || code > 0x7e) && !isNormal) {
      const isStable = code === SPACE ? last !== SPACE : code > 0xa0 && code < 0x300;
      if (!isStable) return hashText(normalizeText(text), true);
    }
    hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ code, 0x9e3779b1);
    last = code;
  }
  return last === SPACE ? hashText(normalizeText(text), true) : hash;
}
