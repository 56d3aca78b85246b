"use client";

import { RotateCw, SearchX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export interface ErrorPageProps {
  error: Error & { digest?: string };
  retry: () => void;
}

export function ErrorPage({ error, retry }: ErrorPageProps): ReactNode {
  const actions = (
    <>
      <Button variant="primary" icon={RotateCw} onClick={retry}>
        Try again
      </Button>
      <ButtonLink href="/">Go to Home</ButtonLink>
    </>
  );
  return (
    <EmptyState as="h1" icon={TriangleAlert} title="This page could not be shown" actions={actions}>
      {error.digest ? `If it happens again, look for ${error.digest} in the server’s log.` : error.message}
    </EmptyState>
  );
}

export function NotFoundPage(): ReactNode {
  return (
    <EmptyState
      as="h1"
      icon={SearchX}
      title="Page not found"
      actions={<ButtonLink href="/">Go to Home</ButtonLink>}
    >
      The link may be wrong or expired, or what it shows was deleted. If it belongs to another of your teams,
      switch to that team first.
    </EmptyState>
  );
}
