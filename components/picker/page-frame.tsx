"use client";

import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { MARK_ATTRIBUTES } from "@/lib/inert/style";
import type { Marks } from "@/lib/picker/types";
import { bannerAround, elementAt, elementsByNumber, numberOf, setMark, setStyled } from "./page-document";

interface PageFrameProps {
  pageId: string;
  marks?: Marks;
  isStyled: boolean;
  /** A click hides what it hits, and picks nothing. */
  isHiding: boolean;
  onPick: (node: number) => void;
}

/** The inert page. No script runs in the frame: this component listens and marks from outside. */
export function PageFrame({ pageId, marks, isStyled, isHiding, onPick }: PageFrameProps): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [page, setPage] = useState<Document>();

  // The frame's `load` waits for every picture, and picking need not.
  useEffect(() => {
    const timer = setInterval(() => {
      const loaded = frame.current?.contentDocument;
      if (loaded && loaded.URL !== "about:blank" && loaded.readyState !== "loading") setPage(loaded);
    }, 50);
    return () => clearInterval(timer);
  }, []);

  const click = useEffectEvent((event: MouseEvent, clickedPage: Document): void => {
    event.preventDefault();
    if (isHiding) return bannerAround(event.target as Element).setAttribute(MARK_ATTRIBUTES.hidden, "");
    const element = elementAt(clickedPage, event);
    if (element) onPick(numberOf(element));
  });

  useEffect(() => {
    const view = frame.current?.contentWindow;
    if (!page || !view) return;
    const leaving = new AbortController();
    const options = { signal: leaving.signal, capture: true };
    view.addEventListener("click", (event) => click(event, page), options);
    view.addEventListener(
      "mousemove",
      (event) => setMark(page, "pointed", [elementAt(page, event)]),
      options,
    );
    view.addEventListener(
      "mouseout",
      (event) => event.relatedTarget || setMark(page, "pointed", []),
      options,
    );
    return () => leaving.abort();
  }, [page]);

  useEffect(() => {
    if (!page) return;
    const elements = elementsByNumber(page);
    const numbered = (numbers: number[] = []): (Element | undefined)[] =>
      numbers.map((number) => elements.get(number));
    setMark(page, "row", numbered(marks?.rows));
    setMark(page, "field", numbered(marks?.fields.flat()));
    setMark(page, "next", numbered(marks?.next));
  }, [page, marks]);

  useEffect(() => {
    if (page) setStyled(page, isStyled);
  }, [page, isStyled]);

  return (
    <iframe
      ref={frame}
      title="The page to pick from"
      src={`/inert/pages/${pageId}`}
      sandbox="allow-same-origin"
      aria-busy={!page}
      className="size-full bg-white scheme-light"
    />
  );
}
