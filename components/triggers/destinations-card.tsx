"use client";

import { MapPin, Pencil, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState, useTransition, type ReactNode } from "react";
import { api, issuesIn } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { FieldError, FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Table } from "@/components/ui/table";
import { describeAddress } from "@/lib/channels/mask";
import { CHANNEL_NAMES, type ChannelType, type DestinationView } from "@/lib/schemas/channel";
import type { Issue } from "@/lib/schemas/failure";
import { ChannelFields, ChannelTypeOptions } from "./channel-fields";
import { blankChannel, errorsOf } from "./draft";

function DestinationForm({ saved, onClose }: { saved?: DestinationView; onClose: () => void }): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(saved?.name ?? "");
  const [channel, setChannel] = useState(saved?.channel ?? blankChannel("slack"));
  const [issues, setIssues] = useState<Issue[]>([]);
  const [busy, startTransition] = useTransition();
  const errorAt = errorsOf(issues);

  async function save(): Promise<void> {
    try {
      await (saved
        ? api("updateDestination", { destinationId: saved.id, name, channel })
        : api("createDestination", { name, channel }));
      router.refresh();
      onClose();
    } catch (thrown) {
      setIssues(issuesIn(thrown));
    }
  }

  return (
    <form
      noValidate
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) startTransition(save);
      }}
    >
      <FormField label="Name" error={errorAt("name")}>
        <Input value={name} placeholder="Buyers' channel" onChange={({ target }) => setName(target.value)} />
      </FormField>
      <FormField label="Channel">
        <Select
          value={channel.type}
          disabled={saved !== undefined}
          onChange={({ target }) => setChannel(blankChannel(target.value as ChannelType))}
        >
          <ChannelTypeOptions />
        </Select>
      </FormField>
      <ChannelFields channel={channel} onChange={setChannel} errorAt={errorAt} />
      <FieldError message={errorAt("")} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save destination
        </Button>
      </DialogActions>
    </form>
  );
}

interface RowProps {
  destination: DestinationView;
  onEdit?: () => void;
}

function DestinationRow({ destination: { id, name, channel, triggers }, onEdit }: RowProps): ReactNode {
  const router = useRouter();
  return (
    <tr>
      <td className="min-w-40 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-muted text-xs">
          {CHANNEL_NAMES[channel.type]} · {describeAddress(channel)}
        </p>
      </td>
      <td>
        <div className="flex flex-wrap gap-x-3">
          {triggers.length === 0 && <span className="text-muted">No trigger</span>}
          {triggers.map((trigger) => (
            <Link
              key={trigger.id}
              href={`/robots/${trigger.robotId}/triggers/${trigger.id}`}
              className="link"
            >
              {trigger.name}
            </Link>
          ))}
        </div>
      </td>
      {onEdit && (
        <td className="w-0 whitespace-nowrap">
          <Button variant="ghost" size="icon" icon={Pencil} aria-label={`Edit ${name}`} onClick={onEdit} />
          <ConfirmButton
            variant="ghost"
            size="icon"
            icon={Trash2}
            aria-label={`Delete ${name}`}
            title={`Delete "${name}"?`}
            confirmLabel="Delete destination"
            onConfirm={() => api("deleteDestination", { destinationId: id }).then(() => router.refresh())}
          />
        </td>
      )}
    </tr>
  );
}

export function DestinationsCard({
  destinations,
  edits,
}: {
  destinations: DestinationView[];
  edits: boolean;
}): ReactNode {
  const [editing, setEditing] = useState<{ saved?: DestinationView }>();
  const close = (): void => setEditing(undefined);
  return (
    <>
      <Card
        flush
        title="Destinations"
        description="Save a channel once, and use it in many triggers. Addresses and tokens are stored encrypted."
        actions={
          edits && (
            <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
              Add destination
            </Button>
          )
        }
      >
        {destinations.length === 0 ? (
          <EmptyState icon={MapPin} title="No destinations yet">
            When an address changes, you then edit it in one place.
          </EmptyState>
        ) : (
          <Table label="Destinations">
            <thead>
              <tr>
                <th>Name</th>
                <th>Used by</th>
                {edits && (
                  <th>
                    <span className="sr-only">Actions</span>
                  </th>
                )}
              </tr>
            </thead>
            <tbody>
              {destinations.map((saved) => (
                <DestinationRow
                  key={saved.id}
                  destination={saved}
                  onEdit={edits ? () => setEditing({ saved }) : undefined}
                />
              ))}
            </tbody>
          </Table>
        )}
      </Card>
      <Dialog
        open={editing !== undefined}
        onClose={close}
        title={editing?.saved ? "Edit destination" : "Add destination"}
      >
        <DestinationForm saved={editing?.saved} onClose={close} />
      </Dialog>
    </>
  );
}
