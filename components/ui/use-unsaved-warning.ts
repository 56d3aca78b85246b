"use client";

import { useEffect } from "react";

const QUESTION = "Leave this page? Your changes have not been saved.";

/** Next follows a link without unloading the page, so the browser would not ask. */
function askBeforeLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const opensElsewhere =
    event.metaKey || event.ctrlKey || event.shiftKey || link?.target || link?.hasAttribute("download");
  if (link?.origin !== location.origin || link.hash || opensElsewhere || "discards" in link.dataset) return;
  if (confirm(QUESTION)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Asks before the user leaves edits behind. A link with `data-discards`, such as Cancel, does not ask. */
export function useUnsavedWarning(isEdited: boolean): void {
  useEffect(() => {
    if (!isEdited) return;
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    addEventListener("click", askBeforeLink, { capture: true, signal });
    return () => listening.abort();
  }, [isEdited]);
}
