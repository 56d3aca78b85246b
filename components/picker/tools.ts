import {
  ChevronsRight,
  CircleMinus,
  CirclePlus,
  EyeOff,
  Link,
  Rows3,
  TextCursorInput,
  type LucideIcon,
} from "lucide-react";
import type { SourceType } from "@/lib/schemas/source";

export type Tool = "rows" | "field" | "link" | "next" | "exclude" | "include" | "hide";

export const TOOLS: Record<Tool, { label: string; icon: LucideIcon; advice: string; jsonAdvice?: string }> = {
  rows: {
    label: "Rows",
    icon: Rows3,
    advice: "Click one item. All like it become the rows.",
    jsonAdvice: "Click the list whose items are the rows.",
  },
  field: {
    label: "Field",
    icon: TextCursorInput,
    advice: "Click a title, a price or anything else that you want from each row.",
    jsonAdvice: "Click a property to add it as a field.",
  },
  link: { label: "Link", icon: Link, advice: "Click a link to add its address as a field." },
  next: {
    label: "Next page",
    icon: ChevronsRight,
    advice: "Click the link to the next page, or the “load more” button.",
    jsonAdvice: "Click the next page's address, or its cursor.",
  },
  exclude: {
    label: "Exclude",
    icon: CircleMinus,
    advice: "Click a marked row, such as an advert. Its kind is left out.",
  },
  include: {
    label: "Include",
    icon: CirclePlus,
    advice: "Click an item that was missed. Its kind joins the rows.",
  },
  hide: {
    label: "Hide",
    icon: EyeOff,
    advice: "Click a banner that is in the way. This changes only what you see here.",
  },
};

export function toolsFor(type: SourceType): Tool[] {
  if (type === "json") return ["rows", "field", "next"];
  return type === "table" ? ["rows", "field", "link", "next", "hide"] : (Object.keys(TOOLS) as Tool[]);
}
