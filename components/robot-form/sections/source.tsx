"use client";

import { MousePointerClick } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { canPickIn } from "@/lib/picker/types";
import { SOURCE_TYPES, type SourceType } from "@/lib/schemas/source";
import { useEditor } from "../draft/context";
import { ChoiceControl, TextOption } from "../options";
import { SOURCE_WORDS } from "../words";
import { Addresses } from "./addresses";
import { Columns } from "./fold";

const TYPE_CHOICES = SOURCE_TYPES.map((type): [SourceType, string] => [type, SOURCE_WORDS[type].name]);

export function SourceSection({ onPick }: { onPick: () => void }): ReactNode {
  const { draft, change } = useEditor();
  const { row } = SOURCE_WORDS[draft.type];
  return (
    <Card
      title="Source"
      actions={
        canPickIn(draft.type) && (
          <Button size="sm" icon={MousePointerClick} onClick={onPick}>
            Pick on the page
          </Button>
        )
      }
    >
      <div className="flex flex-col gap-4">
        <Columns>
          <TextOption name="name" path="name" label="Robot name" />
          <ChoiceControl
            path="source.type"
            label="Source type"
            value={draft.type}
            choices={TYPE_CHOICES}
            onChange={(type) => change({ type })}
          />
        </Columns>
        {draft.type !== "push" && <Addresses />}
        {row && (
          <TextOption
            name="row"
            path="source.row"
            code
            label={row.label}
            example={row.example}
            hint={row.hint}
          />
        )}
      </div>
    </Card>
  );
}
