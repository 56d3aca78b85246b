"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { CHANNEL_NAMES, CHANNEL_TYPES, type DestinationView } from "@/lib/schemas/channel";
import { ChannelFields, ChannelTypeOptions } from "./channel-fields";
import { blankChannel, type SectionProps } from "./draft";

export function ChannelSection({
  trigger,
  change,
  errorAt,
  destinations,
}: SectionProps & { destinations: DestinationView[] }): ReactNode {
  const { name, channel } = trigger;

  function choose(choice: string): void {
    const type = CHANNEL_TYPES.find((known) => known === choice);
    change({ channel: type ? blankChannel(type) : { type: "saved", destinationId: choice } });
  }

  return (
    <Card title="Where it sends">
      <div className="flex flex-col gap-4">
        <div className="grid gap-4 sm:grid-cols-2">
          <FormField label="Trigger name" error={errorAt("name")}>
            <Input
              value={name}
              placeholder="Price drops"
              onChange={({ target }) => change({ name: target.value })}
            />
          </FormField>
          <FormField
            label="Channel"
            hint={
              <>
                To use one in many triggers,{" "}
                <Link href="/settings/destinations" className="link underline">
                  save it as a destination
                </Link>
                .
              </>
            }
          >
            <Select
              value={channel.type === "saved" ? channel.destinationId : channel.type}
              onChange={({ target }) => choose(target.value)}
            >
              <ChannelTypeOptions />
              {destinations.length > 0 && (
                <optgroup label="Saved destinations">
                  {destinations.map((saved) => (
                    <option key={saved.id} value={saved.id}>
                      {saved.name} ({CHANNEL_NAMES[saved.channel.type]})
                    </option>
                  ))}
                </optgroup>
              )}
            </Select>
          </FormField>
        </div>
        {channel.type !== "saved" && (
          <ChannelFields channel={channel} onChange={(channel) => change({ channel })} errorAt={errorAt} />
        )}
      </div>
    </Card>
  );
}
