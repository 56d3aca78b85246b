import { useEffect, useEffectEvent, useState } from "react";
import { api, type OutputOf } from "@/components/api/client";
import { useEditor } from "@/components/robot-form/draft/context";
import { sourceOf } from "@/components/robot-form/draft/to-robot";
import type { Failure } from "@/lib/schemas/failure";

export type LoadedPage = OutputOf<"openPickerPage"> & { againId?: string };

/** Loads the draft's first page, then once more in the background to show up what changes by itself. */
export function usePage(): { page?: LoadedPage; error?: string; reload(): void } {
  const { draft, change, robotId } = useEditor();
  const [attempt, setAttempt] = useState(0);
  const key = `${attempt} ${draft.browser}`;
  const [outcome, setOutcome] = useState<{ key?: string; page?: LoadedPage; error?: string }>({});

  const load = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    // The selectors are about to be chosen, so a bad one must not keep the page from loading. The browser waits for rows, though.
    const { next: _next, row, ...rest } = sourceOf(draft);
    const input = { source: { ...rest, ...(draft.browser && { row }) }, robotId };
    try {
      const page = await api("openPickerPage", input, signal);
      change(({ name, type }) => ({ name: name || page.title, type: page.tree ? "json" : type }));
      setOutcome({ key, page });
      const again = await api("openPickerPage", input, signal).catch(() => undefined);
      if (again) setOutcome({ key, page: { ...page, againId: again.pageId } });
    } catch (error) {
      const { issues, message } = error as Failure;
      if (!signal.aborted) setOutcome({ key, error: issues?.[0].message ?? message });
    }
  });

  useEffect(() => {
    const leaving = new AbortController();
    void load(leaving.signal);
    return () => leaving.abort();
  }, [key]);

  return {
    ...(outcome.key === key && { page: outcome.page, error: outcome.error }),
    reload: () => setAttempt(attempt + 1),
  };
}
