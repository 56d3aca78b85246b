"use client";

import { Copy, Download, Ellipsis, Pause, Play, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { ConfirmDialog } from "@/components/ui/confirm-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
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
  const [deleting, setDeleting] = useState(false);
  const duplicate = async (): Promise<void> =>
    router.push(`/robots/${(await api("duplicateRobot", { robotId })).id}/edit`);
  async function remove(): Promise<void> {
    await api("deleteRobot", { robotId });
    router.push("/robots");
    router.refresh();
  }
  return (
    <>
      <Menu label="More actions" size="icon" trigger={<Ellipsis aria-hidden className="size-4" />}>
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
        <MenuSeparator />
        <MenuItem icon={Trash2} danger onClick={() => setDeleting(true)}>
          Delete
        </MenuItem>
      </Menu>
      <ConfirmDialog
        open={deleting}
        onClose={() => setDeleting(false)}
        title={`Delete "${name}"?`}
        description="Its runs, history and triggers are deleted with it. This cannot be undone."
        confirmLabel="Delete robot"
        onConfirm={remove}
      />
    </>
  );
}
