import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes } from "node:crypto";
import { customAlphabet } from "nanoid";
import { runtime } from "./runtime";

const IV_BYTES = 12;
const TAG_BYTES = 16;

export const newId: () => string = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 14);

/** An unguessable token. Store only its `hashToken`. */
export const newToken = (): string => randomBytes(32).toString("base64url");
export const hashToken = (token: string): string => createHash("sha256").update(token).digest("base64url");

export const deriveKey = (purpose: string): Buffer =>
  Buffer.from(hkdfSync("sha256", runtime().masterKey, "rowcall", purpose, 32));

/** Encrypts text for storage. */
export function seal(text: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv("aes-256-gcm", deriveKey("encryption"), iv);
  return Buffer.concat([iv, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]).toString(
    "base64",
  );
}

export function unseal(sealed: string): string {
  const bytes = Buffer.from(sealed, "base64");
  const decipher = createDecipheriv("aes-256-gcm", deriveKey("encryption"), bytes.subarray(0, IV_BYTES));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}
