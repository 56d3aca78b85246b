"use client";

import { createContext, use, useState } from "react";
import type { Issue } from "@/lib/schemas/failure";
import { isSame, robotOf } from "./to-robot";
import type { Draft } from "./types";

export type DraftChange = Partial<Draft> | ((draft: Draft) => Partial<Draft>);

export interface DraftState {
  draft: Draft;
  change(change: DraftChange): void;
  /** Problems with what is typed now. */
  issues: Issue[];
  /** Shows the problems that were found in `checked`, each until its value is edited. */
  report(issues: Issue[], checked: Draft): void;
}

export interface Editor extends DraftState {
  /** Absent for a new robot. */
  robotId?: string;
  hasBrowser: boolean;
}

const valueAt = (robot: object, path: string): unknown =>
  path.split(".").reduce<unknown>((value, step) => Object(value)[step], robot);

export function useDraftState(initial: Draft): DraftState {
  const [draft, setDraft] = useState(initial);
  const [found, setFound] = useState({ issues: [] as Issue[], robot: {} });
  const robot = found.issues.length > 0 ? robotOf(draft) : {};
  return {
    draft,
    change: (change) =>
      setDraft((current) => ({ ...current, ...(typeof change === "function" ? change(current) : change) })),
    issues: found.issues.filter(({ path }) => isSame(valueAt(robot, path), valueAt(found.robot, path))),
    report: (issues, checked) =>
      setFound({
        issues: [...new Map(issues.map((issue) => [issue.path, issue])).values()],
        robot: robotOf(checked),
      }),
  };
}

export const EditorContext = createContext<Editor | null>(null);

export const useEditor = (): Editor => use(EditorContext)!;

/** The problems at any of these paths or below them. */
export function useIssues(...paths: string[]): Issue[] {
  return useEditor().issues.filter((issue) => paths.some((path) => `${issue.path}.`.startsWith(`${path}.`)));
}

/** The message for exactly this path, and not for its parts. */
export function useOwnIssue(path: string): string | undefined {
  return useEditor().issues.find((issue) => issue.path === path)?.message;
}
