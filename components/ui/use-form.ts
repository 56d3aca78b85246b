"use client";

import { useActionState, useRef, type ComponentProps } from "react";
import type { Issue } from "@/lib/schemas/failure";

export type FormValues = Record<string, string>;

interface Outcome {
  /** Messages by the name of their control. */
  errors: Record<string, string | undefined>;
  /** A problem that belongs to no control. */
  problem?: string;
}

export interface FormState extends Outcome {
  busy: boolean;
  formProps: ComponentProps<"form">;
}

function placeIssues(
  form: HTMLFormElement | null,
  { message, issues = [] }: Error & { issues?: Issue[] },
): Outcome {
  const controlOf = ({ path }: Issue): HTMLElement | null | undefined =>
    form?.querySelector(`[name="${CSS.escape(path)}"]`);
  const placed = issues.filter(controlOf);
  if (placed.length === 0) return { errors: {}, problem: message };
  controlOf(placed[0])?.focus();
  return { errors: Object.fromEntries(placed.toReversed().map((issue) => [issue.path, issue.message])) };
}

/** For flat forms of named, uncontrolled controls. As an action, a submission made before hydration is replayed. */
export function useForm(submit: (values: FormValues) => Promise<unknown>): FormState {
  const ref = useRef<HTMLFormElement>(null);
  const [outcome, action, busy] = useActionState(
    async (_previous: Outcome, data: FormData): Promise<Outcome> => {
      try {
        await submit(Object.fromEntries(data) as FormValues);
        return { errors: {} };
      } catch (thrown) {
        return placeIssues(ref.current, thrown as Error);
      }
    },
    { errors: {} },
  );

  // React resets a form after its action, which would lose what was typed. It does so with its own events off.
  function keepValues(form: HTMLFormElement | null): void {
    ref.current = form;
    if (form) form.onreset = (event) => event.preventDefault();
  }

  return {
    ...outcome,
    busy,
    formProps: { ref: keepValues, action, onSubmit: (event) => busy && event.preventDefault() },
  };
}
