"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { toast } from "@/components/ui/toast";

/** Runs a change, then reloads the page's data. A failure shows as a toast. */
export function useAction(): [busy: boolean, perform: (action: () => Promise<unknown>) => void] {
  const router = useRouter();
  const [busy, startTransition] = useTransition();
  const perform = (action: () => Promise<unknown>): void =>
    startTransition(async () => {
      await action().catch(toast.error);
      startTransition(() => router.refresh());
    });
  return [busy, perform];
}
