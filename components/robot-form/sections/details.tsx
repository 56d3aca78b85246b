"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { counted } from "@/components/ui/counted";
import { useEditor } from "../draft/context";
import { fieldDraft } from "../draft/from-robot";
import { FieldChoice } from "../options";
import { Fold } from "./fold";

export function DetailsSection(): ReactNode {
  const { draft, change } = useEditor();
  const { fields, detailFieldId } = draft;
  const link = fields.find(({ id }) => id === detailFieldId);
  const count = fields.filter(({ detail }) => detail).length;
  return (
    <Fold
      title="Detail pages"
      summary={link ? `${counted(count, "field")} through ${link.name}` : "Not followed"}
      paths={["source.detailLink"]}
    >
      <FieldChoice
        path="source.detailLink"
        label="Follow the link in"
        none="No field"
        hint="Each row's link is opened, and the fields marked “Read from the row's detail page” are taken from it."
        fieldId={detailFieldId}
        onChange={(id) => change({ detailFieldId: id })}
      />
      {link && (
        <Button
          size="sm"
          icon={Plus}
          className="self-start"
          onClick={() => change({ fields: [...fields, { ...fieldDraft(), detail: true }] })}
        >
          Add a detail field
        </Button>
      )}
    </Fold>
  );
}
