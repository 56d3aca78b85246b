"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FieldError, FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { WEBHOOK_METHODS, type ChannelOf } from "@/lib/schemas/channel";
import type { ErrorAt } from "./draft";
import { RemoveButton } from "./remove-button";

type Webhook = ChannelOf<"webhook">;

interface WebhookOptionsProps {
  channel: Webhook;
  onChange: (channel: Webhook) => void;
  errorAt: ErrorAt;
}

export function WebhookOptions({ channel, onChange, errorAt }: WebhookOptionsProps): ReactNode {
  const { method = "POST", encoding = "json" } = channel;
  // As a list, two headers can share a name, or have none, while they are typed.
  const [headers, setHeaders] = useState(Object.entries(channel.headers ?? {}));
  const [startsOpen] = useState(method !== "POST" || encoding !== "json" || headers.length > 0);

  function changeHeaders(edited: [string, string][]): void {
    setHeaders(edited);
    onChange({ ...channel, headers: Object.fromEntries(edited.filter(([name, value]) => name || value)) });
  }

  return (
    <details open={startsOpen}>
      <summary className="text-muted hover:text-fg w-fit cursor-pointer py-0.5 font-medium">
        Method, encoding and headers
      </summary>
      <div className="mt-3 flex flex-col gap-3">
        <div className="grid grid-cols-2 gap-4">
          <FormField label="Method">
            <Select
              value={method}
              onChange={({ target }) => onChange({ ...channel, method: target.value as Webhook["method"] })}
            >
              {WEBHOOK_METHODS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </FormField>
          <FormField label="Encoding">
            <Select
              value={encoding}
              onChange={({ target }) =>
                onChange({ ...channel, encoding: target.value as Webhook["encoding"] })
              }
            >
              <option value="json">JSON</option>
              <option value="form">Form</option>
            </Select>
          </FormField>
        </div>
        {headers.map(([name, value], index) => (
          <div key={index} role="group" aria-label={`Header ${index + 1}`} className="flex items-start gap-2">
            <FormField label="Header name" hideLabel className="flex-1">
              <Input
                value={name}
                placeholder="Authorization"
                onChange={({ target }) => changeHeaders(headers.with(index, [target.value, value]))}
              />
            </FormField>
            <FormField label="Header value" hideLabel className="flex-1 sm:flex-2">
              <Input
                value={value}
                autoComplete="off"
                placeholder="Bearer {{secrets.API_TOKEN}}"
                onChange={({ target }) => changeHeaders(headers.with(index, [name, target.value]))}
              />
            </FormField>
            <RemoveButton
              what={`header ${index + 1}`}
              onClick={() => changeHeaders(headers.toSpliced(index, 1))}
            />
          </div>
        ))}
        <FieldError message={errorAt("channel.headers")} />
        <Button
          size="sm"
          icon={Plus}
          className="self-start"
          onClick={() => changeHeaders([...headers, ["", ""]])}
        >
          Add header
        </Button>
      </div>
    </details>
  );
}
