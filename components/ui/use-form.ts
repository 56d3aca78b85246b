"use client";

import { useState, useTransition, type FormEvent } from "react";
import type { Issue } from "@/lib/schemas/failure";

export type FormValues = Record<string, string>;

export interface FormState {
  busy: boolean;
  /** Messages by the name of their control. */
  errors: Record<string, string | undefined>;
  /** A problem that belongs to no control. */
  problem?: string;
  onSubmit: (event: FormEvent<HTMLFormElement>) => void;
}

/** For flat forms of named, uncontrolled controls. When `submit` throws, what was typed stays. */
export function useForm(submit: (values: FormValues, form: HTMLFormElement) => Promise<unknown>): FormState {
  const [busy, startTransition] = useTransition();
  const [outcome, setOutcome] = useState<Pick<FormState, "errors" | "problem">>({ errors: {} });

  async function send(form: HTMLFormElement): Promise<void> {
    try {
      await submit(Object.fromEntries(new FormData(form)) as FormValues, form);
      setOutcome({ errors: {} });
    } catch (thrown) {
      const { message, issues = [] } = thrown as Error & { issues?: Issue[] };
      const controlOf = ({ path }: Issue): HTMLElement | null =>
        form.querySelector(`[name="${CSS.escape(path)}"]:not([type=hidden])`);
      const placed = issues.filter(controlOf);
      setOutcome({
        errors: Object.fromEntries(placed.toReversed().map((issue) => [issue.path, issue.message])),
        problem: placed.length > 0 ? undefined : message,
      });
      if (placed.length > 0) controlOf(placed[0])?.focus();
    }
  }

  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    if (!busy) startTransition(() => send(form));
  }

  return { ...outcome, busy, onSubmit };
}
