import { once } from "node:events";
import { PassThrough, type Readable } from "node:stream";
import { ZipFile } from "yazl";
import { type Batches, chunksOfLines } from "../chunks";
import { SHEET_END, SHEET_START, sheetPath, STYLE, workbookParts } from "./parts";
import { rowXml } from "./row";

export interface SheetLimits {
  rows: number;
  characters: number;
}

/** Excel's most rows. The characters keep a sheet under 4 GB, past which a zip entry needs Zip64. */
const SHEET_LIMITS: SheetLimits = { rows: 1_048_576, characters: 1_000_000_000 };
/** Marks the end of a sheet in the text. Cells cannot hold it: it is escaped there. */
const SHEET_BREAK = "\0";
const FASTEST = { compressionLevel: 1 };

/** A workbook whose rows go on in a further sheet, under the same header, whenever one is full. */
export async function* xlsxChunks(
  names: string[],
  batches: Batches,
  limits: SheetLimits = SHEET_LIMITS,
): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const stop = new AbortController();
  zip.on("error", (error) => output.destroy(error));
  const writing = fillArchive(zip, sheetChunks(names, batches, limits), stop.signal).catch((error) => {
    if (!stop.signal.aborted) output.destroy(error);
  });
  try {
    yield* output;
  } finally {
    stop.abort();
    await writing;
  }
}

async function* sheetChunks(names: string[], batches: Batches, limits: SheetLimits): AsyncGenerator<string> {
  const start = SHEET_START + rowXml(names, 1, STYLE.header);
  let rows = 1;
  let characters = 0;
  yield start;
  yield* chunksOfLines(names, batches, (cells) => {
    const isFull = rows === limits.rows || characters > limits.characters;
    if (isFull) [rows, characters] = [1, 0];
    const xml = rowXml(cells, ++rows);
    characters += xml.length;
    return isFull ? SHEET_END + SHEET_BREAK + start + xml : xml;
  });
  yield SHEET_END;
}

async function fillArchive(zip: ZipFile, chunks: AsyncIterable<string>, signal: AbortSignal): Promise<void> {
  let sheetCount = 0;
  const addSheet = (): PassThrough => {
    const sheet = new PassThrough();
    zip.addReadStream(sheet, `xl/${sheetPath(++sheetCount)}`, FASTEST);
    return sheet;
  };
  let sheet = addSheet();
  for await (const chunk of chunks) {
    for (const [index, text] of chunk.split(SHEET_BREAK).entries()) {
      if (index > 0) {
        sheet.end();
        sheet = addSheet();
      }
      if (!sheet.write(text)) await once(sheet, "drain", { signal });
    }
  }
  sheet.end();
  for (const [path, xml] of workbookParts(sheetCount)) zip.addBuffer(Buffer.from(xml), path);
  zip.end();
}
