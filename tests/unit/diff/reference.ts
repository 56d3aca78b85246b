// The matching rules read as plainly as possible: every pair is looked at. It shares no code with the engine.

function canonical(value) {
  if (typeof value !== "string") return value ?? null;
  const words = value.split(/[\s\x85]+/).filter(Boolean);
  return words.join(" ").normalize("NFC") || null;
}

function ratioOf(a, b, columns) {
  const texts = columns.filter((column) => typeof a[column] === "string" || typeof b[column] === "string");
  const same = texts.filter((column) => a[column] === b[column]).length;
  return { same, of: texts.length, value: same / (texts.length || 1) };
}

export function referenceDiff(previousCells, currentCells, { keyColumns, valueColumns }) {
  const previous = previousCells.map((row) => row.map(canonical));
  const current = currentCells.map((row) => row.map(canonical));
  const differing = (a, b, columns) => columns.filter((column) => a[column] !== b[column]);
  const partners = current.map(() => -1);
  const taken = new Set();
  const changes = new Map();

  current.forEach((row, index) => {
    partners[index] = previous.findIndex(
      (old, at) => !taken.has(at) && differing(old, row, [...keyColumns, ...valueColumns]).length === 0,
    );
    taken.add(partners[index]);
  });

  const candidates = [];
  current.forEach((row, index) => {
    previous.forEach((old, at) => {
      if (differing(old, row, keyColumns).length > 0) return;
      const { same, of, value } = ratioOf(old, row, valueColumns);
      const hasKey = keyColumns.some((column) => row[column] !== null);
      const pairing = hasKey ? { by: "key" } : { by: "ratio", same, of };
      if (hasKey || value > 0.5) candidates.push({ index, at, value, pairing });
    });
  });
  candidates.sort((a, b) => b.value - a.value || a.index - b.index || a.at - b.at);
  for (const { index, at, pairing } of candidates) {
    if (partners[index] !== -1 || taken.has(at)) continue;
    partners[index] = at;
    taken.add(at);
    changes.set(index, { fields: differing(previous[at], current[index], valueColumns), pairing });
  }

  const deleted = [...previous.keys()].filter((at) => !taken.has(at));
  const created = partners.filter((partner) => partner === -1).length;
  const existed = current.length - created - changes.size;
  const counts = { created, changed: changes.size, existed, deleted: deleted.length };
  return { counts, partners: Int32Array.from(partners), changes, deleted };
}
