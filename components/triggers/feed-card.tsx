"use client";

import { Rss } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { ConfirmButton } from "@/components/ui/confirm-button";

export function FeedCard({ robotId, url }: { robotId: string; url: string | null }): ReactNode {
  const router = useRouter();
  const [busy, perform] = useAction();
  return (
    <Card
      title="Atom feed"
      description="Each change as an entry for a feed reader. Whoever has the address can read it."
      actions={
        url ? (
          <ConfirmButton
            title="Revoke the feed?"
            description="Its address stops working at once. You can make a new one."
            confirmLabel="Revoke feed"
            onConfirm={() => api("revokeFeed", { robotId }).then(() => router.refresh())}
          >
            Revoke
          </ConfirmButton>
        ) : (
          <Button icon={Rss} busy={busy} onClick={() => perform(() => api("createFeed", { robotId }))}>
            Create feed
          </Button>
        )
      }
    >
      {url && <CodeBlock label="Feed address" code={url} wrap />}
    </Card>
  );
}
