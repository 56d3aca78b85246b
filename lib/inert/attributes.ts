import { isTag, type Element } from "domhandler";
import { inertAddress, type Assets } from "./assets";
import { inertCss } from "./css";

/** Attributes that run, load or lead somewhere, or that would take a click or the focus from the picker. */
const DROPPED = new Set(
  (
    "href xlink:href xml:base src srcset srcdoc sizes imagesrcset lowsrc dynsrc poster background data code codebase archive " +
    "manifest action formaction target ping download usemap attributionsrc longdesc cite integrity crossorigin " +
    "nonce referrerpolicy is autofocus autoplay contenteditable inert popovertarget commandfor"
  ).split(" "),
);

const LAZY_SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy"];

const firstOf = (sourceSet = ""): string | undefined => /[^\s,]\S*/.exec(sourceSet)?.[0].replace(/,$/, "");

/** The picture that a script would have put in place. */
function pictureOf({ attribs, parent }: Element): string | undefined {
  const sibling =
    parent && isTag(parent) && parent.name === "picture" ? parent.children.find(isTag)?.attribs : undefined;
  const sources = [
    ...LAZY_SOURCES.map((name) => attribs[name]),
    firstOf(attribs["data-srcset"]),
    attribs.src,
    firstOf(attribs.srcset),
    firstOf(sibling?.["data-srcset"] ?? sibling?.srcset),
  ].filter((source) => source?.trim() && !source.includes("{"));
  return sources.find((source) => !source!.startsWith("data:")) ?? sources[0];
}

function addressesOf(element: Element, assets: Assets): Record<string, string | undefined> {
  const { name, attribs } = element;
  const media = (address = ""): string | undefined => inertAddress(address, "media", assets);
  const link = attribs.href ?? attribs["xlink:href"];
  if (name === "link") {
    // A sheet with `onload` is waiting for a script to switch it on.
    const href = inertAddress(attribs.href ?? "", "style", assets);
    return { rel: "stylesheet", href, media: attribs.onload && "all" };
  }
  if (name === "img") return { src: media(pictureOf(element)) };
  if (name === "video") return { poster: media(attribs.poster) };
  // A link keeps its look, and leads nowhere.
  if (name === "a") return { href: link === undefined ? undefined : "#" };
  const isDrawn = name === "use" || name === "image" || link?.startsWith("#");
  return { href: isDrawn ? media(link) : undefined, background: media(attribs.background) };
}

export function inertAttributes(element: Element, assets: Assets): Record<string, string> {
  const kept = Object.entries(element.attribs)
    .filter(([name]) => /^(?!on|data-rowcall)[a-z][\w:.-]*$/i.test(name) && !DROPPED.has(name))
    .map(([name, value]) => {
      const isCss = name === "style" || (!name.startsWith("data-") && /^\s*url\(/i.test(value));
      return [name, isCss ? inertCss(value, assets) : value];
    });
  const addresses = Object.entries(addressesOf(element, assets)).filter(
    ([, address]) => address !== undefined,
  );
  return Object.fromEntries([...kept, ...addresses]);
}
