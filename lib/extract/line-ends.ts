const PIECE = 1024 * 1024;

/** Turns CR LF and CR into LF. In pieces, because one replacement holds all its matches in memory. */
export function withUnixLineEnds(text: string): string {
  if (!text.includes("\r")) return text;
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE + (text[start + PIECE] === "\n" ? 1 : 0);
    pieces.push(text.slice(start, end).split(/\r\n?/).join("\n"));
  }
  return pieces.join("");
}
