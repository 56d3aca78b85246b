import type { ChannelOf } from "@/lib/schemas/channel";
import { clip, escapeChat, fitRows, postJson, rowText, safeLink } from "./text";
import type { SummaryAdapter, SummaryRow } from "./types";

const LIMITS = { blocks: 50, section: 3000, header: 150, message: 12_000 };

// Slack's mrkdwn has no escape for * and _, so scraped text goes only in plain_text.
const plain = (text: string, length: number): object => ({
  type: "plain_text",
  text: clip(escapeChat(text), length).replace(/&\w*…$/, "…"),
  emoji: false,
});

const link = (url: string, words: string): object => ({
  type: "mrkdwn",
  text: `<${safeLink(url).replaceAll("&", "&amp;")}|${words}>`,
  verbatim: true,
});

const rowBlock = (row: SummaryRow): object => ({
  type: "section",
  text: plain(rowText(row), LIMITS.section),
  ...(row.link && { fields: [link(row.link, "View")] }),
});

export const slack: SummaryAdapter<ChannelOf<"slack">> = {
  pace: { everyMs: 1000, burst: 1 },
  compose(summary) {
    const blocks = fitRows(
      summary,
      (rows, linkText) => [
        { type: "header", text: plain(summary.title, LIMITS.header) },
        { type: "section", text: plain(summary.text, LIMITS.section) },
        ...rows.map(rowBlock),
        { type: "section", text: link(summary.link, linkText) },
      ],
      (blocks) => blocks.length <= LIMITS.blocks && JSON.stringify(blocks).length <= LIMITS.message,
    );
    return JSON.stringify({
      text: escapeChat(summary.title),
      blocks,
      unfurl_links: false,
      unfurl_media: false,
    });
  },
  request: ({ url }, body) => postJson(url, body),
};
