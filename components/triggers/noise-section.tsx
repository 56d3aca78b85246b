"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/checkbox";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { ChannelType } from "@/lib/schemas/channel";
import { DIGEST_PERIODS } from "@/lib/schemas/trigger";
import type { SectionProps } from "./draft";

interface NoiseSectionProps extends SectionProps {
  channelType: ChannelType;
  timeZone: string;
}

export function NoiseSection({
  trigger,
  change,
  errorAt,
  channelType,
  timeZone,
}: NoiseSectionProps): ReactNode {
  const isWebhook = channelType === "webhook";
  const message = isWebhook ? "request" : "message";
  const chooseRhythm = (rhythm: string): void =>
    change({
      per: rhythm === "row" ? "row" : "run",
      digest: DIGEST_PERIODS.find((period) => period === rhythm) ?? null,
    });
  return (
    <Card title="How often">
      <div className="flex flex-col gap-4">
        <div className="grid gap-4 sm:grid-cols-2">
          <FormField
            label="Send"
            error={errorAt("per") ?? errorAt("digest")}
            hint={trigger.digest && `In the team's time zone, ${timeZone}.`}
          >
            <Select
              value={trigger.digest ?? (isWebhook ? trigger.per : "run")}
              onChange={({ target }) => chooseRhythm(target.value)}
            >
              <option value="run">One {message} per run</option>
              {isWebhook && <option value="row">One request per row</option>}
              <option value="hourly">A digest every hour</option>
              <option value="daily">A digest every day at 08:00</option>
              <option value="weekly">A digest every Monday at 08:00</option>
            </Select>
          </FormField>
          <FormField
            label="Runs that a change must last"
            hint="With 2 or more, a row that flaps away and back sends nothing."
            error={errorAt("lastingRuns")}
          >
            <Input
              type="number"
              min={1}
              max={100}
              defaultValue={trigger.lastingRuns}
              onChange={({ target }) => change({ lastingRuns: Number(target.value) })}
            />
          </FormField>
        </div>
        <div className="flex flex-col gap-2">
          <Checkbox
            label="Only rows never seen before"
            hint="A row that was Deleted and comes back is not sent as Created."
            checked={trigger.onlyNeverSeen}
            onChange={({ target }) => change({ onlyNeverSeen: target.checked })}
          />
          <Checkbox
            label="Send the first run too"
            hint="Every row of a first run is Created."
            checked={trigger.onFirstRun}
            onChange={({ target }) => change({ onFirstRun: target.checked })}
          />
          <Checkbox
            label="Also send health events"
            hint={`When the robot is held, fails or is overdue, and when it recovers.${isWebhook ? " Their bodies hold no rows." : ""}`}
            checked={trigger.health ?? !isWebhook}
            onChange={({ target }) => change({ health: target.checked })}
          />
        </div>
      </div>
    </Card>
  );
}
