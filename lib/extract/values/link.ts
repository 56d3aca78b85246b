import { unescape } from "node:querystring";
import type { Field } from "@/lib/schemas/field";

const TRACKING = (
  "utm_* gclid gclsrc gbraid wbraid dclid gad_source gad_campaignid srsltid _ga _gl fbclid igshid igsh msclkid " +
  "yclid ysclid twclid ttclid li_fat_id epik irclickid mc_cid mc_eid mkt_tok _hsenc _hsmi __hs* hsa_* " +
  "hsctatracking pk_campaign pk_kwd pk_source pk_medium pk_content pk_cid mtm_* matomo_* piwik_* wt_mc wt.mc_id " +
  "wt_zmc s_kwcid ef_id vero_id vero_conv oly_anon_id oly_enc_id _openstat ref_src pd_rd_* pf_rd_* " +
  "_trksid _trkparms __cf_chl_* jsessionid phpsessid aspsessionid* cfid cftoken oscsid zenid xtcsid modsid"
).split(" ");

/** These also name real things (a story, a conference session), so they go only with a value like a token. */
const MAYBE_SESSION = /^(sid|sessid|session|session[_-]?id|sessionkey)$/i;
const TOKEN = /^(?=.*\d)(?=.*[a-z])[a-z\d]{20,}$/i;

/** Wildcards are matched by plain searches, which cannot backtrack. */
function nameMatcher(patterns: string[] = []): (name: string) => boolean {
  const lowered = patterns.map((pattern) => pattern.toLowerCase());
  const exact = new Set(lowered);
  const wildcards = lowered.filter((pattern) => pattern.includes("*")).map((pattern) => pattern.split("*"));
  const fits = (name: string, parts: string[]): boolean => {
    if (!name.startsWith(parts[0])) return false;
    let at = parts[0].length;
    for (const part of parts.slice(1, -1)) {
      const found = name.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return name.slice(at).endsWith(parts.at(-1)!);
  };
  return (name) => exact.has(name) || wildcards.some((parts) => fits(name, parts));
}

const isTracking = nameMatcher(TRACKING);

/** Gives the function that turns a link into its lasting form, or into undefined when it is no link. */
export function linkReader(
  field: Pick<Field, "dropParams" | "keepParams">,
  baseUrl?: string,
): (link: string) => string | undefined {
  const isDropped = nameMatcher(field.dropParams);
  const isKept = nameMatcher(field.keepParams);
  // Parameters are handled as written: encoding them anew can change what a server answers.
  const stays = (parameter: string): boolean => {
    const [given, value = ""] = parameter.split("=", 2);
    const name = (given.includes("%") ? unescape(given) : given).toLowerCase();
    if (parameter === "") return false;
    return (
      isKept(name) ||
      !(isDropped(name) || isTracking(name) || (MAYBE_SESSION.test(name) && TOKEN.test(value)))
    );
  };
  return (link) => {
    const url = URL.parse(link, baseUrl);
    // Pushed rows have no page to resolve against.
    if (!url) return baseUrl === undefined ? link.trim() : undefined;
    const { href } = url;
    if (!href.startsWith("http")) return /^(java|vb)script:/.test(href) ? undefined : href;
    if (!/[?;#]/.test(href)) return href;
    const [, address, query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(#.+)?/.exec(href)!;
    const path = address.replace(/;([^;/=]+=[^;/]*)/g, (whole, parameter: string) =>
      stays(parameter) ? whole : "",
    );
    const parameters = query.split("&").filter(stays).sort().join("&");
    return `${path}${parameters && "?"}${parameters}${fragment}`;
  };
}
