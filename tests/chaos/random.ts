import { hash } from "node:crypto";

/** A named stream of the seed's numbers, so that what one part draws does not shift what another gets. */
export function randomStream(seed, name) {
  let drawn = 0;
  const next = () => hash("sha256", `${seed} ${name} ${drawn++}`, "buffer").readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(next() * limit);
  return { below, chance: (share) => next() < share, pick: (items) => items[below(items.length)] };
}
