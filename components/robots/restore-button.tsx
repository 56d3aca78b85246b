"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { toast } from "@/components/ui/toast";

export function RestoreButton({ robotId, revision }: { robotId: string; revision: number }): ReactNode {
  const router = useRouter();
  async function restore(): Promise<void> {
    await api("restoreRevision", { robotId, revision });
    toast(`Revision ${revision} is restored`);
    router.refresh();
  }
  return (
    <ConfirmButton
      size="sm"
      destructive={false}
      title={`Restore revision ${revision}?`}
      description="It becomes the newest revision, as if you had edited the robot by hand. Runs and history stay."
      confirmLabel="Restore"
      onConfirm={restore}
    >
      Restore
    </ConfirmButton>
  );
}
