interface Item {
  id: number;
}

export const withChange = <Each extends Item>(list: Each[], id: number, change: Partial<Each>): Each[] =>
  list.map((item) => (item.id === id ? { ...item, ...change } : item));

export const without = <Each extends Item>(list: Each[], id: number): Each[] =>
  list.filter((item) => item.id !== id);

export function moved<Each>(list: Each[], from: number, to: number): Each[] {
  return to in list ? list.toSpliced(from, 1).toSpliced(to, 0, list[from]) : list;
}
