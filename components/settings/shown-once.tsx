import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { DialogActions } from "@/components/ui/dialog";

interface ShownOnceProps {
  label: string;
  value: string;
  onDone: () => void;
  children: ReactNode;
}

/** A key or link of which only a hash is stored. */
export function ShownOnce({ label, value, onDone, children }: ShownOnceProps): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      {children}
      <CodeBlock label={label} code={value} copy={false} wrap />
      <DialogActions>
        <CopyButton text={value} size="md" />
        <Button variant="primary" onClick={onDone} autoFocus>
          Done
        </Button>
      </DialogActions>
    </div>
  );
}
