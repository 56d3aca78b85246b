"use client";

import type { ReactNode } from "react";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { CHANNEL_NAMES, CHANNEL_TYPES, MASK, type Channel, type ChannelType } from "@/lib/schemas/channel";
import type { ErrorAt } from "./draft";
import { WebhookOptions } from "./webhook-options";

interface TextSetting {
  name: "url" | "token" | "chatId";
  label: string;
  placeholder?: string;
  hint: string;
  optional?: true;
}

const address = (placeholder: string, hint: string): TextSetting => ({
  name: "url",
  label: "Address",
  placeholder,
  hint,
});

const SETTINGS: Record<Exclude<ChannelType, "email">, TextSetting[]> = {
  webhook: [address("https://example.com/hooks/rowcall", "Requests are signed, and retried for three days.")],
  slack: [
    address(
      "https://hooks.slack.com/services/…",
      "In your Slack app, open Incoming Webhooks and add one to a channel.",
    ),
  ],
  discord: [
    address(
      "https://discord.com/api/webhooks/…",
      "In the channel's settings, open Integrations, then Webhooks.",
    ),
  ],
  teams: [
    address(
      "https://….powerplatform.com/…",
      "In Workflows, make a flow that posts webhook alerts to a channel, and copy its address.",
    ),
  ],
  telegram: [
    {
      name: "token",
      label: "Bot token",
      placeholder: "123456:ABC…",
      hint: "@BotFather gives it when you make a bot.",
    },
    {
      name: "chatId",
      label: "Chat",
      placeholder: "-1001234567890",
      hint: "A chat's number or a channel's @name. Add the bot to it first.",
    },
    {
      name: "url",
      label: "Bot API server",
      placeholder: "https://api.telegram.org",
      hint: "Only if you run your own.",
      optional: true,
    },
  ],
  ntfy: [
    address("https://ntfy.sh/a-topic-that-is-hard-to-guess", "The topic's full address."),
    {
      name: "token",
      label: "Access token",
      placeholder: "tk_…",
      hint: "Only for a protected topic.",
      optional: true,
    },
  ],
};

export function ChannelTypeOptions(): ReactNode {
  return CHANNEL_TYPES.map((type) => (
    <option key={type} value={type}>
      {CHANNEL_NAMES[type]}
    </option>
  ));
}

interface ChannelFieldsProps {
  channel: Channel;
  onChange: (channel: Channel) => void;
  errorAt: ErrorAt;
}

export function ChannelFields({ channel, onChange, errorAt }: ChannelFieldsProps): ReactNode {
  if (channel.type === "email")
    return (
      <FormField label="To" hint="Separate addresses with commas." error={errorAt("channel.to")}>
        <Input
          inputMode="email"
          placeholder="buyers@example.com"
          defaultValue={channel.to.join(", ")}
          onChange={({ target }) =>
            onChange({ ...channel, to: target.value.split(/[\s,;]+/).filter(Boolean) })
          }
        />
      </FormField>
    );
  const texts: Partial<Record<TextSetting["name"], string>> = channel;
  return (
    <>
      {SETTINGS[channel.type].map(({ name, label, placeholder, hint, optional }) => {
        const text = texts[name] ?? "";
        const isMasked = text.includes(MASK);
        return (
          <FormField
            key={name}
            label={label}
            hint={isMasked ? "Stored encrypted. Leave it as it is, or replace it whole." : hint}
            error={errorAt(`channel.${name}`)}
          >
            <Input
              value={text}
              placeholder={placeholder}
              autoComplete="off"
              spellCheck={false}
              onFocus={({ target }) => isMasked && target.select()}
              onChange={({ target }) =>
                onChange({ ...channel, [name]: target.value || (optional ? undefined : "") })
              }
            />
          </FormField>
        );
      })}
      {channel.type === "webhook" && (
        <WebhookOptions channel={channel} onChange={onChange} errorAt={errorAt} />
      )}
    </>
  );
}
