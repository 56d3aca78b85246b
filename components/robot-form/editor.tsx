"use client";

import { useState, type ReactNode } from "react";
import { Picker } from "@/components/picker/picker";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import { EditorContext, useDraftState } from "./draft/context";
import { addressesOf } from "./draft/to-robot";
import type { Draft } from "./draft/types";
import { RobotForm } from "./robot-form";

export interface Opening {
  draft: Draft;
  view: "form" | "picker";
}

interface EditorProps {
  opening: Opening;
  robotId?: string;
  hasBrowser: boolean;
  onCancel: () => void;
}

/** One draft of a robot, worked on in the form or in the picker. */
export function Editor({ opening, robotId, hasBrowser, onCancel }: EditorProps): ReactNode {
  const [initial] = useState(opening.draft);
  const [view, setView] = useState(opening.view);
  const state = useDraftState(initial);
  const { draft, change, report } = state;
  useUnsavedWarning(draft !== initial);

  function show(next: Opening["view"]): void {
    const lacksAddress = next === "picker" && addressesOf(draft.urls).length === 0;
    report(
      lacksAddress ? [{ path: "source.urls", message: "Enter the address of the page to pick from." }] : [],
      draft,
    );
    scrollTo(0, 0);
    if (lacksAddress) return;
    change({ fields: draft.fields.filter(({ name, selector }) => name || selector) });
    setView(next);
  }

  return (
    <EditorContext value={{ ...state, robotId, hasBrowser }}>
      {view === "picker" ? (
        <Picker onDone={() => show("form")} />
      ) : (
        <RobotForm initial={initial} onPick={() => show("picker")} onCancel={onCancel} />
      )}
    </EditorContext>
  );
}
