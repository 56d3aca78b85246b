import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function DeadLink({ children }: { children: ReactNode }): ReactNode {
  return (
    <EmptyState
      as="h1"
      icon={Unlink}
      title="This link no longer works"
      actions={<ButtonLink href="/sign-in">Go to sign-in</ButtonLink>}
    >
      {children}
    </EmptyState>
  );
}
