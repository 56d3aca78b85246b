"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Card } from "@/components/ui/card";
import { Form, InputField, SelectField, SubmitButton } from "@/components/ui/form";
import { can } from "@/lib/schemas/access";
import type { TeamView } from "@/lib/schemas/team";
import { useSaved } from "./use-saved";

export function TeamForm({ team, timeZones }: { team: TeamView; timeZones: string[] }): ReactNode {
  const saved = useSaved();
  const locked = !can(team.role, "own");
  return (
    <Card title="Team" description={locked && "Only owners can change these."}>
      <Form
        className="max-w-sm"
        submit={(values) => api("updateTeam", values).then(() => saved("Team saved"))}
      >
        <InputField name="name" label="Team name" defaultValue={team.name} disabled={locked} />
        <SelectField
          name="timeZone"
          label="Time zone"
          defaultValue={team.timeZone}
          disabled={locked}
          hint="For digests and daily charts. Each robot’s schedule has its own."
        >
          {timeZones.map((zone) => (
            <option key={zone}>{zone}</option>
          ))}
        </SelectField>
        {!locked && <SubmitButton className="self-start">Save</SubmitButton>}
      </Form>
    </Card>
  );
}
