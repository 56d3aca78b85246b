const walk = (node) => (node && typeof node === "object" ? [node, ...Object.values(node).flatMap(walk)] : []);
const unescape = (html) => html.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
const refuse = (isBad, why) => {
  if (isBad) throw new Error(why);
};

/**
 * Each service's published limits, written apart from the code that must keep them.
 * `read` throws on a request that the service would refuse, and gives the text that a person would see.
 * `rate` is at most `count` requests in any `ms`.
 */
export const CHAT_RULES = {
  slack: {
    rate: { count: 1, ms: 1000 },
    read({ body }) {
      const { blocks } = JSON.parse(body);
      refuse(blocks.length > 50, "invalid_blocks");
      const texts = blocks.flatMap(({ type, text, fields = [] }) => {
        refuse(text.text.length < 1 || text.text.length > (type === "header" ? 150 : 3000), "invalid_blocks");
        refuse(
          fields.some((field) => field.text.length > 2000),
          "invalid_blocks",
        );
        return [text, ...fields];
      });
      for (const { type, text } of texts)
        refuse(type === "mrkdwn" ? !/^<https?:[^<>|]+\|[\w ,]+>$/.test(text) : /[<>]/.test(text), "markup");
      return unescape(texts.map(({ text }) => text).join("\n"));
    },
  },
  discord: {
    read({ url, body }) {
      const { content = "", embeds, allowed_mentions } = JSON.parse(body);
      refuse(new URL(url).searchParams.get("wait") !== "true", "no wait");
      refuse(allowed_mentions?.parse?.length !== 0, "mentions are parsed");
      refuse(content.length > 2000, "content");
      refuse(
        embeds.some(({ title, description }) => title.length > 256 || description.length > 4096),
        "embed",
      );
      const text = embeds.map(({ title, description }) => `${title}\n${description}`).join("");
      refuse(text.length > 6000, "embeds");
      const ownMarkup = /\\.|\*\*\w+:\*\*|\[[\w ,]+\]\(https?:[^\s()]+\)/g;
      refuse(/[*_~`|<[]/.test(text.replace(ownMarkup, "")), "markup");
      return text.replace(/\\(.)/g, "$1");
    },
  },
  teams: {
    rate: { count: 25, ms: 300_000 },
    read({ body }) {
      refuse(Buffer.byteLength(body) > 28_000, "RequestEntityTooLarge");
      const { type, attachments } = JSON.parse(body);
      refuse(
        type !== "message" || attachments[0].contentType !== "application/vnd.microsoft.card.adaptive",
        "no card",
      );
      const nodes = walk(attachments[0].content);
      refuse(
        nodes.some((node) => node.type === "TextBlock"),
        "markup",
      );
      return nodes.map((node) => node.text ?? node.title ?? "").join("");
    },
  },
  telegram: {
    rate: { count: 20, ms: 60_000 },
    read({ url, body }) {
      const { chat_id, text, parse_mode } = JSON.parse(body);
      refuse(!/\/bot\d+:[\w-]+\/sendMessage$/.test(url) || !chat_id || parse_mode !== "HTML", "Not Found");
      const bare = text.replace(/<b>([^<]*)<\/b>|<a href="[^"<>]*">([^<]*)<\/a>/g, "$1$2");
      refuse(/[<>]|&(?!lt;|gt;|amp;)/.test(bare), "can't parse entities");
      refuse(unescape(bare).length > 4096, "message is too long");
      return unescape(bare);
    },
  },
  ntfy: {
    rate: { count: 60, ms: 5000 },
    read({ url, body }) {
      refuse(Buffer.byteLength(body) >= 4096, "became an attachment");
      const title = new URL(url).searchParams.get("title");
      refuse(Buffer.byteLength(title) > 1024, "title");
      return `${title}\n${body}`;
    },
  },
};

export const chatChannel = (type, origin) =>
  type === "telegram"
    ? { type, url: origin, token: "123456:telegram-bot-token", chatId: "-100" }
    : { type, url: `${origin}/${type}/hidden-path-of-the-hook` };
