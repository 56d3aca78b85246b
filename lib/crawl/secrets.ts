import type { Recipe } from "@/lib/schemas/robot";
import type { Cells, Value } from "@/lib/schemas/rows";
import { fillSecrets, redactSecrets, secretNamesIn, type Secrets } from "@/lib/schemas/secret";

export type Spelling = (text: string) => string;

/** A shorter secret turns up in a row's text by chance more often than as an echo. */
const SHORTEST_MASKED_IN_TEXT = 8;

const escapeHtml: Spelling = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** How a secret comes back from a page or an address, besides the spellings that `redactSecrets` knows. */
const ECHOES: Spelling[] = [
  (text) => text,
  (text) => new URLSearchParams({ "": text }).toString().slice(1),
  (text) => encodeURIComponent(text).replaceAll("'", "%27"),
  escapeHtml,
  (text) => escapeHtml(text).replaceAll('"', "&quot;").replaceAll("'", "&#39;"),
];

function respelled(secrets: Secrets, spell: Spelling): Secrets {
  return new Map(Array.from(secrets, ([name, value]) => [name, spell(value)]));
}

function redactor(entries: [name: string, value: string][]): Spelling {
  if (entries.length === 0) return (text) => text;
  // Longest first, since one secret can hold another.
  const secrets = new Map(entries.toSorted(([, a], [, b]) => b.length - a.length));
  const distinct = new Map(
    ECHOES.map((spell) => respelled(secrets, spell)).map((echo) => [JSON.stringify([...echo]), echo]),
  );
  return (text) => [...distinct.values()].reduce(redactSecrets, text);
}

function maskValue(value: Value, mask: Spelling): Value {
  if (typeof value === "string") return mask(value);
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => maskValue(item, mask));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [mask(name), maskValue(item, mask)]));
}

/** Puts a robot's secrets into what is sent, and keeps them out of what is stored. */
export class RunSecrets {
  readonly values: string[];
  /** For logs, errors and pages as received. */
  readonly redact: Spelling;
  /** For a normalised address, which `unmaskLink` can then restore. */
  readonly maskLink: Spelling;
  private readonly maskText: Spelling;
  private readonly columnMasks: Spelling[];

  constructor(
    { source, fields }: Recipe,
    private readonly secrets: Secrets,
  ) {
    const used = secretNamesIn(source).map((name): [string, string] => [
      name,
      this.fill(`{{secrets.${name}}}`),
    ]);
    const inAddresses = secretNamesIn([source.urls, source.steps?.filter(({ action }) => action === "goTo")]);
    const isLong = (value: string): boolean => value.length >= SHORTEST_MASKED_IN_TEXT;
    const filled = used.filter(([, value]) => value !== "");
    this.maskText = redactor(filled.filter(([, value]) => isLong(value)));
    this.values = filled.map(([, value]) => value);
    this.redact = redactor(filled);
    this.maskLink = redactor(filled.filter(([name, value]) => isLong(value) || inAddresses.includes(name)));
    this.columnMasks = fields.map(({ selector, type }) =>
      selector === "@url" || type === "url" ? this.maskLink : this.maskText,
    );
  }

  /** Only for text from the robot's definition: a page must not be able to ask for a secret. */
  fill(text: string, spell?: Spelling): string {
    return fillSecrets(text, spell ? respelled(this.secrets, spell) : this.secrets);
  }

  /** A page cannot forge a mask, because a mask holds a space and a normalised address holds none. */
  unmaskLink(link: string): string {
    return link.replace(/\[secret (\w+)\]/g, (_, name) =>
      this.fill(`{{secrets.${name}}}`, encodeURIComponent),
    );
  }

  /** Latin-1 maps bytes to characters one to one, so the page's own encoding is left as it was. */
  maskBody(body: Uint8Array | string): Uint8Array | string {
    if (this.values.length === 0) return body;
    if (typeof body === "string") return this.maskText(body);
    return Buffer.from(this.maskText(Buffer.from(body).toString("latin1")), "latin1");
  }

  maskCell(value: Value, column: number): Value {
    return maskValue(value, this.columnMasks[column]);
  }

  maskRows(rows: Cells[]): Cells[] {
    if (this.values.length === 0) return rows;
    return rows.map((cells) => cells.map((value, column) => this.maskCell(value, column)));
  }
}
