// Split the columns into blocks. Two rows that differ in at most `tolerance` columns agree in all but that
// many blocks, so they meet in the buckets of at least one choice of the other blocks. More blocks mean
// more choices to index, and fewer strangers in each bucket.

/** In how many ways `tolerance` of the blocks can be left out. */
export function countChoices(blocks: number, tolerance: number): number {
  let choices = 1;
  for (let taken = 1; taken <= tolerance; taken++) choices = (choices * (blocks - tolerance + taken)) / taken;
  return choices;
}

/** The columns of each choice. `agreement` says, by column, how often two rows agree there by chance. */
export function chooseColumns(
  columns: readonly number[],
  agreement: readonly number[],
  blockCount: number,
  tolerance: number,
): number[][] {
  const blocks = Array.from({ length: blockCount }, () => ({ columns: [] as number[], agreement: 1 }));
  for (const column of columns.toSorted((a, b) => agreement[a] - agreement[b])) {
    const weakest = blocks.reduce((a, b) => (b.agreement > a.agreement ? b : a));
    weakest.columns.push(column);
    weakest.agreement *= Math.min(agreement[column], 0.999);
  }
  const choose = (from: number, count: number): number[][] => {
    if (count === 0) return [[]];
    if (from + count > blockCount) return [];
    const withBlock = choose(from + 1, count - 1).map((rest) => [...blocks[from].columns, ...rest]);
    return [...withBlock, ...choose(from + 1, count)];
  };
  return choose(0, blockCount - tolerance);
}
