"use client";

import type { ReactNode } from "react";
import { useEditor } from "../draft/context";
import type { PagingKind } from "../draft/types";
import { ChoiceControl, TextOption } from "../options";
import { PAGING_WORDS } from "../words";
import { Columns, Fold, summaryOf } from "./fold";

const HINTS: Partial<Record<PagingKind, string>> = {
  pageNumber: "Put {page} in the address, or in the request's body.",
  offset: "Put {offset} in the address, or in the request's body.",
  loadMore: "The button is clicked until no row is added.",
  scroll: "The page is scrolled until no row is added.",
};

export function PagingSection(): ReactNode {
  const { draft, change } = useEditor();
  const { paging, maxPages } = draft;
  const isJson = draft.type === "json";
  return (
    <Fold
      title="More pages"
      summary={summaryOf([PAGING_WORDS[paging], paging !== "none" && maxPages && `${maxPages} at most`], "")}
      paths={["source.next", "source.paging", "source.maxPages"]}
    >
      <ChoiceControl
        path="source.paging"
        label="Paging"
        hint={HINTS[paging]}
        choices={PAGING_WORDS}
        value={paging}
        onChange={(kind) =>
          change({ paging: kind, browser: draft.browser || kind === "loadMore" || kind === "scroll" })
        }
      />
      {paging !== "none" && (
        <Columns>
          {paging === "next" && draft.type !== "feed" && (
            <TextOption
              name="next"
              path="source.next"
              code
              label={isJson ? "Next link's path" : "Next link's selector"}
              example={isJson ? "$.links.next" : "a[rel=next]"}
            />
          )}
          {(paging === "pageNumber" || paging === "offset") && (
            <TextOption
              name="pagingStart"
              path="source.paging.start"
              label="Start at"
              placeholder={paging === "offset" ? "0" : "1"}
              rule="Enter a whole number."
            />
          )}
          {paging === "offset" && (
            <TextOption
              name="pagingStep"
              path="source.paging.step"
              label="Step"
              hint="Left blank, the number of items on the page."
              rule="Enter a whole number from 1."
            />
          )}
          {paging === "cursor" && (
            <>
              <TextOption
                name="cursorPath"
                path="source.paging.path"
                code
                label="Cursor's path"
                example="$.meta.next_cursor"
              />
              <TextOption
                name="cursorParameter"
                path="source.paging.parameter"
                code
                label="Send it as the parameter"
                example="cursor"
                hint="Or put {cursor} in the address or body."
              />
            </>
          )}
          {paging === "loadMore" && (
            <TextOption
              name="moreSelector"
              path="source.paging.selector"
              code
              label="Button's selector"
              example="button.more"
            />
          )}
          <TextOption
            name="maxPages"
            path="source.maxPages"
            label="Pages to watch"
            hint="For each address. Left blank, all of them."
            rule="Enter a whole number from 1 to 10000."
          />
        </Columns>
      )}
    </Fold>
  );
}
