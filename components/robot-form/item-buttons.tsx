import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { moved } from "./draft/lists";

interface ItemButtonsProps<Item> {
  /** Names the item: "field 2". */
  what: string;
  list: Item[];
  index: number;
  onChange: (list: Item[]) => void;
  /** Order means nothing in this list. */
  unordered?: boolean;
}

export function ItemButtons<Item>({
  what,
  list,
  index,
  onChange,
  unordered,
}: ItemButtonsProps<Item>): ReactNode {
  // At either end these stay enabled, as disabling one would drop the keyboard's focus.
  const mover = (icon: typeof X, direction: string, to: number): ReactNode => (
    <Button
      variant="ghost"
      size="icon"
      icon={icon}
      aria-label={`Move ${what} ${direction}`}
      aria-disabled={!(to in list)}
      className="aria-disabled:opacity-30"
      onClick={() => onChange(moved(list, index, to))}
    />
  );
  return (
    <div className="flex h-9 shrink-0 items-center in-[fieldset]:ml-auto">
      {!unordered && mover(ArrowUp, "up", index - 1)}
      {!unordered && mover(ArrowDown, "down", index + 1)}
      <Button
        variant="ghost"
        size="icon"
        icon={X}
        aria-label={`Remove ${what}`}
        onClick={() => onChange(list.toSpliced(index, 1))}
      />
    </div>
  );
}
