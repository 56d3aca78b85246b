import type { ChannelOf } from "@/lib/schemas/channel";
import type { Value } from "@/lib/schemas/rows";
import type { Adapter } from "./types";

/** Nested values get bracketed names, `product[price]`, as PHP, Rails and Express read them. */
function formPairs(name: string, value: Value): [string, string][] {
  if (value === null || typeof value !== "object") return [[name, String(value ?? "")]];
  return Object.entries(value).flatMap(([key, inner]) => formPairs(name ? `${name}[${key}]` : key, inner));
}

const formEncode = (json: string): string => new URLSearchParams(formPairs("", JSON.parse(json))).toString();

export const webhook: Adapter<ChannelOf<"webhook">> = {
  request({ url, method = "POST", encoding, headers = {} }, body) {
    const isForm = encoding === "form";
    return {
      via: "http",
      url,
      method,
      headers: {
        "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json",
        ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
      },
      body: isForm ? formEncode(body) : body,
    };
  },
};
