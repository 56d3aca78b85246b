import { useEffect, useEffectEvent, useState } from "react";
import { api } from "@/components/api/client";
import { useEditor } from "@/components/robot-form/draft/context";
import type { Draft } from "@/components/robot-form/draft/types";
import type { PickRequest } from "@/lib/picker/types";
import type { Failure } from "@/lib/schemas/failure";
import { changeFor, pageRecipe } from "./picked-recipe";
import type { Tool } from "./tools";

export interface Picks {
  tool: Tool;
  setTool(tool: Tool): void;
  pick(request: PickRequest): void;
  isBusy: boolean;
  /** Why the last pick did nothing. */
  refusal?: string;
  undo?: () => void;
}

/** After these, the next click adds a field, even if it comes before the answer. */
const usedOnce = ({ action }: PickRequest): boolean => action === "rows" || action === "next";

/** Turns clicks into changes of the draft, one at a time and in order. */
export function usePicks(pageId?: string): Picks {
  const { draft, change } = useEditor();
  const [tool, setTool] = useState<Tool>(draft.row || draft.fields.length > 0 ? "field" : "rows");
  const [queue, setQueue] = useState<PickRequest[]>([]);
  const [history, setHistory] = useState<Draft[]>([]);
  const [refusal, setRefusal] = useState<string>();
  const [first] = queue;

  const perform = useEffectEvent(async (pick: PickRequest): Promise<void> => {
    try {
      if (!pageId) return;
      const picked = await api("pickInPage", { pageId, pick, ...pageRecipe(draft) });
      change((current) => changeFor(current, draft, picked));
      setHistory((earlier) => [...earlier, draft]);
      setRefusal(undefined);
    } catch (error) {
      if (usedOnce(pick)) setTool(pick.action as Tool);
      setRefusal((error as Failure).issues?.[0].message ?? (error as Failure).message);
    } finally {
      setQueue((waiting) => waiting.slice(1));
    }
  });

  useEffect(() => {
    if (first) void perform(first);
  }, [first]);

  function undo(): void {
    const before = history.at(-1)!;
    change({ ...before, browser: draft.browser });
    setHistory(history.slice(0, -1));
    setRefusal(undefined);
    if (!before.row && draft.row) setTool("rows");
  }

  return {
    tool,
    setTool(chosen) {
      setTool(chosen);
      setRefusal(undefined);
    },
    pick(request) {
      setQueue((waiting) => [...waiting, request]);
      if (usedOnce(request)) setTool("field");
    },
    isBusy: queue.length > 0,
    refusal,
    undo: history.length > 0 ? undo : undefined,
  };
}
