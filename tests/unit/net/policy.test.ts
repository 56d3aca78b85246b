import fc from "fast-check";
import { expect, test } from "vitest";
import { mayReceiveCredentials, retryAfter } from "@/lib/net/headers";
import { isAllowed } from "@/lib/net/policy";

const words = (text: string) => text.trim().split(/\s+/);

test.each(
  words(`
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 169.254.0.7 172.16.0.1 172.31.255.255
    192.0.0.8 192.0.2.1 192.168.1.1 198.18.0.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16
    2130706433 0x7f000001 0x7f.1 0177.0.0.1 127.1 127.0.0.1. ①②⑦.0.0.1 0
    :: ::1 [::1] 0:0:0:0:0:0:0:1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 100::1 2001:db8::1 2001::1
    ::ffff:127.0.0.1 ::ffff:a00:1 ::127.0.0.1 ::7f00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:c0a8:101::1
    not-an-address
  `),
)("%s is blocked", (address) => {
  expect(isAllowed([], address)).toBe(false);
});

test.each(
  words("8.8.8.8 100.128.0.1 172.32.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::1"),
)("%s is allowed", (address) => {
  expect(isAllowed([], address)).toBe(true);
});

test("every spelling of an address gets the same answer", () => {
  const octet = fc.integer({ min: 0, max: 255 });
  const first = fc.oneof(octet, fc.constantFrom(10, 127, 169, 172, 192));
  const property = fc.property(fc.tuple(first, octet, octet, octet), (octets) => {
    const hex = Buffer.from(octets).toString("hex");
    const halves = `${hex.slice(0, 4)}:${hex.slice(4)}`;
    const octal = octets.map((part) => `0${part.toString(8)}`).join(".");
    const spellings = [
      `0x${hex}`,
      `${parseInt(hex, 16)}`,
      octal,
      `::ffff:${halves}`,
      `64:ff9b::${halves}`,
      `2002:${halves}::1`,
    ];
    for (const spelling of spellings) expect(isAllowed([], spelling)).toBe(isAllowed([], octets.join(".")));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["wiki.internal", "Wiki.Internal.", "10.0.0.5", true],
  ["wiki.internal", "other.wiki.internal", "10.0.0.5", false],
  ["10.0.0.5", "wiki.internal", "10.0.0.5", true],
  ["10.0.0.5", "10.0.0.50", "10.0.0.50", false],
  [" 10.0.0.0/24 ", "wiki.internal", "::ffff:10.0.0.5", true],
  ["10.0.0.0/24", "wiki.internal", "10.0.1.5", false],
  ["10.0.0.0/24", "wiki.internal", "fd00::1", false],
  ["fd00::/8", "wiki.internal", "fd00::1", true],
  ["[::1]", "localhost", "0:0:0:0:0:0:0:1", true],
  ["localhost", "127.0.0.1", "127.0.0.1", false],
  ["", "shop.example", "127.0.0.1", false],
  ["10.0.0.5/99", "shop.example", "10.0.0.5", false],
])("with %j allowed, %s at %s: %s", (entry, host, address, allowed) => {
  expect(isAllowed([entry], host, address)).toBe(allowed);
});

test.each([
  ["https://a.example/x", "https://a.example/y", true],
  ["http://a.example", "https://a.example", true],
  ["https://a.example", "http://a.example", false],
  ["https://a.example", "https://a.example:8443", false],
  ["https://a.example", "https://cdn.a.example", false],
])("credentials for %s go to %s: %s", (home, url, expected) => {
  expect(mayReceiveCredentials(new URL(home), new URL(url))).toBe(expected);
});

test.each([
  ["2", 3000],
  ["Thu, 01 Jan 1970 00:01:00 GMT", 60_000],
  ["soon", undefined],
])("Retry-After: %s", (value, time) => {
  expect(retryAfter({ "retry-after": value }, 1000)).toBe(time);
});
