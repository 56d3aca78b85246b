import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export function ReadOnlyNotice(): ReactNode {
  return (
    <EmptyState icon={Lock} title="Viewers cannot create or edit robots">
      Ask an owner of this team for the editor role.
    </EmptyState>
  );
}
