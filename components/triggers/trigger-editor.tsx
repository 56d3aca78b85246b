"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef, useState, useTransition, type FormEvent, type ReactNode } from "react";
import { api, issuesIn } from "@/components/api/client";
import { useAnswer } from "@/components/api/use-answer";
import { Alert } from "@/components/ui/alert";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { SubmitButton } from "@/components/ui/form";
import { toast } from "@/components/ui/toast";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import type { DestinationView } from "@/lib/schemas/channel";
import type { Issue } from "@/lib/schemas/failure";
import type { Layout } from "@/lib/schemas/robot";
import type { TriggerDefinition, TriggerView } from "@/lib/schemas/trigger";
import { ChannelSection } from "./channel-section";
import { channelTypeOf, editable, errorsOf, tidyTrigger } from "./draft";
import { MappingSection } from "./mapping-section";
import { NoiseSection } from "./noise-section";
import { BacktestCard, PreviewCard } from "./preview-cards";
import { RowsSection } from "./rows-section";
import { SecretCard } from "./secret-card";

interface TriggerEditorProps {
  robotId: string;
  layout: Layout;
  destinations: DestinationView[];
  timeZone: string;
  saved?: TriggerView;
}

export function TriggerEditor({
  robotId,
  layout,
  destinations,
  timeZone,
  saved,
}: TriggerEditorProps): ReactNode {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const [initial] = useState(() => editable(saved));
  const [trigger, setTrigger] = useState(initial);
  const [refusals, setRefusals] = useState<Issue[]>([]);
  const [newSecret, setNewSecret] = useState<string>();
  const [saving, startSaving] = useTransition();
  useUnsavedWarning(trigger !== initial && !newSecret);

  const channelType = channelTypeOf(trigger, destinations);
  const { name, channel, paused: _, ...rules } = tidyTrigger(trigger, channelType);
  const definition = { name, channel, ...rules };
  const preview = useAnswer("previewTrigger", { robotId, channelType, ...rules }, 250);
  const backtest = useAnswer("backtestTrigger", { robotId, ...rules, mapping: [] }, 600);
  // A value that is still to be typed is no mistake yet.
  const mistakes = preview.issues.filter(({ path }) => !path.endsWith(".value"));
  const listUrl = `/robots/${robotId}/triggers`;

  useEffect(() => {
    if (refusals.length > 0) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [refusals]);

  const section = {
    trigger,
    errorAt: errorsOf([...refusals, ...mistakes]),
    change(patch: Partial<TriggerDefinition>): void {
      setTrigger({ ...trigger, ...patch });
      if (refusals.length > 0) setRefusals([]);
    },
  };

  async function attempt<Result>(call: Promise<Result>): Promise<Result | undefined> {
    try {
      return await call;
    } catch (thrown) {
      setRefusals(issuesIn(thrown));
      return undefined;
    }
  }

  function leave(): void {
    router.push(listUrl);
    router.refresh();
  }

  async function save(): Promise<void> {
    const created = saved ? undefined : await api("createTrigger", { robotId, ...definition });
    if (saved) await api("updateTrigger", { triggerId: saved.id, ...definition });
    if (created?.channelType === "webhook") return setNewSecret(created.secret);
    toast("Trigger saved");
    leave();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!saving && !newSecret) startSaving(() => attempt(save()));
  }

  return (
    <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_26rem]">
      <form
        ref={form}
        noValidate
        onSubmit={submit}
        aria-label="Trigger"
        className="flex min-w-0 flex-col gap-5"
      >
        <ChannelSection {...section} destinations={destinations} />
        <RowsSection {...section} layout={layout} />
        <MappingSection {...section} layout={layout} isWebhook={channelType === "webhook"} />
        <NoiseSection {...section} channelType={channelType} timeZone={timeZone} />
        {refusals.length > 0 && <Alert tone="danger">{refusals[0].message}</Alert>}
        <div className="flex gap-2">
          <SubmitButton disabled={saving}>{saved ? "Save trigger" : "Create trigger"}</SubmitButton>
          <ButtonLink href={listUrl} variant="ghost" data-discards>
            Cancel
          </ButtonLink>
        </div>
      </form>
      <div className="flex min-w-0 flex-col gap-5 xl:sticky xl:top-5 xl:max-h-[calc(100dvh-2.5rem)] xl:overflow-y-auto">
        <PreviewCard
          preview={preview}
          sendTest={() => attempt(api("testDraft", { robotId, triggerId: saved?.id, ...definition }))}
        />
        <BacktestCard backtest={backtest} />
        {saved?.channelType === "webhook" && <SecretCard triggerId={saved.id} />}
      </div>
      <Dialog
        open={newSecret !== undefined}
        onClose={leave}
        title="Trigger created"
        description="Give your receiver this secret, so that it can check that a request comes from Rowcall. The trigger's page shows it again."
      >
        <CodeBlock label="Signing secret" code={newSecret ?? ""} wrap />
        <DialogActions>
          <Button variant="primary" onClick={leave}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    </div>
  );
}
