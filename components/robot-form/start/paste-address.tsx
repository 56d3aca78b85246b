"use client";

import { MousePointerClick, PencilLine, Sparkles, Upload } from "lucide-react";
import { useState, useTransition, type FormEvent, type ReactNode } from "react";
import { api, type OutputOf } from "@/components/api/client";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Skeleton } from "@/components/ui/skeleton";
import { httpUrlSchema } from "@/lib/schemas/common";
import type { Failure } from "@/lib/schemas/failure";
import { completeAddress } from "../complete-address";
import { blankDraft } from "../draft/from-robot";
import type { Opening } from "../editor";
import { CandidateCard } from "./candidate-card";

interface Outcome {
  candidates?: OutputOf<"detect">["candidates"];
  error?: string;
}

export function PasteAddress({
  url = "",
  onOpen,
}: {
  url?: string;
  onOpen: (opening: Opening) => void;
}): ReactNode {
  const [typed, setTyped] = useState(url);
  const [{ candidates, error }, setOutcome] = useState<Outcome>({});
  const [isLooking, startLooking] = useTransition();
  const address = completeAddress(typed);

  function look(event: FormEvent): void {
    event.preventDefault();
    if (isLooking) return;
    setOutcome({});
    startLooking(async () =>
      setOutcome(
        await api("detect", { url: address }).catch(({ issues, message }: Failure) => ({
          error: issues?.[0].message ?? message,
        })),
      ),
    );
  }

  function pick(): void {
    const problem = httpUrlSchema.safeParse(address).error?.issues[0].message;
    if (problem) setOutcome({ error: problem });
    else onOpen({ view: "picker", draft: { ...blankDraft("html", address), fields: [] } });
  }

  return (
    <div className="flex max-w-5xl flex-col gap-4">
      <Card>
        <form noValidate onSubmit={look} className="flex flex-wrap items-start gap-x-2 gap-y-3">
          <FormField
            label="Address to watch"
            hint="A list, a table, a single product, a feed, JSON or a CSV file."
            error={error}
            className="flex-1 basis-72"
          >
            <Input
              autoFocus
              inputMode="url"
              spellCheck={false}
              autoCapitalize="none"
              placeholder="https://shop.example/desks"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </FormField>
          <Button
            type="submit"
            variant="primary"
            icon={Sparkles}
            busy={isLooking}
            className="w-full sm:mt-6.5 sm:w-auto"
          >
            Find rows
          </Button>
        </form>
        <div className="mt-4 flex flex-wrap items-center gap-2 border-t pt-4">
          <span className="text-muted">Or</span>
          <Button size="sm" icon={MousePointerClick} onClick={pick}>
            Pick on the page
          </Button>
          <Button
            size="sm"
            icon={PencilLine}
            onClick={() => onOpen({ view: "form", draft: blankDraft("html", address) })}
          >
            Start by hand
          </Button>
          <Button size="sm" icon={Upload} onClick={() => onOpen({ view: "form", draft: blankDraft("push") })}>
            Post rows to the API
          </Button>
        </div>
      </Card>
      {isLooking && (
        <div role="status" className="flex flex-col gap-3">
          <p className="text-muted">
            Reading the page twice, to tell its rows from what changes on every load…
          </p>
          <Skeleton className="h-56" />
        </div>
      )}
      {candidates?.length === 0 && (
        <Alert title="No rows stood out on this page">
          Pick them on the page yourself. If it needs a login, start by hand and add one under “Browser and
          login”.
        </Alert>
      )}
      {candidates?.map((candidate, rank) => (
        <CandidateCard key={rank} candidate={candidate} rank={rank} onOpen={onOpen} />
      ))}
    </div>
  );
}
