import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound } from "@/components/api/or-not-found";
import { EditRobot } from "@/components/robot-form/edit-robot";
import { InBrowser } from "@/components/robot-form/in-browser";
import { ReadOnlyNotice } from "@/components/robot-form/read-only-notice";
import { requireTeamActor } from "@/lib/auth/actor";
import { can } from "@/lib/schemas/access";
import { getCapabilities } from "@/lib/services/robots/preview";
import { getRobot } from "@/lib/services/robots/read";

export const metadata: Metadata = { title: "Edit robot" };

export default async function EditRobotPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const actor = await requireTeamActor();
  const robot = await orNotFound(getRobot(actor, { robotId: (await params).id }));
  if (!can(actor.role, "edit")) return <ReadOnlyNotice />;
  const { browser } = await getCapabilities(actor, {});
  return (
    <InBrowser>
      <EditRobot key={robot.id} robotId={robot.id} robot={robot} hasBrowser={browser} />
    </InBrowser>
  );
}
