import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function RemoveButton({ what, onClick }: { what: string; onClick: () => void }): ReactNode {
  return (
    <Button
      variant="ghost"
      size="icon"
      icon={X}
      aria-label={`Remove ${what}`}
      onClick={onClick}
      className="mt-0.5 shrink-0"
    />
  );
}
