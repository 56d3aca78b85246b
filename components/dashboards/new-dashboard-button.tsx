"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, type InputOf } from "@/components/api/client";
import { CancelOrSubmit, DialogButton } from "@/components/ui/dialog-button";
import { Checkbox } from "@/components/ui/checkbox";
import { Form, InputField, type FormValues } from "@/components/ui/form";

const OVERVIEW: InputOf<"createDashboard">["widgets"] = [
  { title: "Changes over time", width: "full", height: "short", content: { type: "changes" } },
  { title: "Latest changes", content: { type: "feed" } },
  { title: "Robot health", content: { type: "health" } },
];

export function NewDashboardButton(): ReactNode {
  const router = useRouter();
  async function create({ name, shared, overview }: FormValues): Promise<void> {
    const { id } = await api("createDashboard", {
      name,
      visibility: shared ? "team" : "private",
      widgets: overview ? OVERVIEW : [],
    });
    router.push(`/dashboards/${id}`);
  }
  return (
    <DialogButton
      variant="primary"
      icon={Plus}
      title="New dashboard"
      content={(close) => (
        <Form submit={create}>
          <InputField name="name" label="Name" autoComplete="off" />
          <Checkbox
            name="overview"
            defaultChecked
            label="Start with an overview"
            hint="Changes over time, the latest changes and the health of all robots."
          />
          <Checkbox
            name="shared"
            label="Share with the team"
            hint="Otherwise only you see it, until you share it."
          />
          <CancelOrSubmit onCancel={close}>Create dashboard</CancelOrSubmit>
        </Form>
      )}
    >
      New dashboard
    </DialogButton>
  );
}
