"use client";

import { Copy, Download, Pause, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { ActionsMenu } from "@/components/ui/actions-menu";
import { MenuItem } from "@/components/ui/menu";
import { exportAddress } from "./download";

interface RobotMenuProps {
  robotId: string;
  name: string;
  paused: boolean;
  scheduled: boolean;
}

export function RobotMenu({ robotId, name, paused, scheduled }: RobotMenuProps): ReactNode {
  const router = useRouter();
  const [, perform] = useAction();
  const duplicate = async (): Promise<void> =>
    router.push(`/robots/${(await api("duplicateRobot", { robotId })).id}/edit`);
  async function remove(): Promise<void> {
    await api("deleteRobot", { robotId });
    router.push("/robots");
    router.refresh();
  }
  return (
    <ActionsMenu
      label="More actions"
      deletion={{
        title: `Delete "${name}"?`,
        description: "Its runs, history and triggers are deleted with it. This cannot be undone.",
        confirmLabel: "Delete robot",
        onConfirm: remove,
      }}
    >
      {(scheduled || paused) && (
        <MenuItem
          icon={paused ? Play : Pause}
          onClick={() => perform(() => api("updateRobot", { robotId, paused: !paused }))}
        >
          {paused ? "Resume" : "Pause"}
        </MenuItem>
      )}
      <MenuItem icon={Copy} onClick={() => perform(duplicate)}>
        Duplicate
      </MenuItem>
      <MenuItem icon={Download} download href={exportAddress(robotId)}>
        Export definition
      </MenuItem>
    </ActionsMenu>
  );
}
