"use client";

import { Ellipsis, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { ButtonLook } from "./button";
import { ConfirmDialog, type Confirmation } from "./confirm-button";
import { Menu, MenuItem, MenuSeparator } from "./menu";

interface ActionsMenuProps extends Pick<ButtonLook, "variant"> {
  label: string;
  deletion: Confirmation;
  children: ReactNode;
}

/** The menu of one object. It ends in Delete, which asks first. */
export function ActionsMenu({ deletion, children, ...menu }: ActionsMenuProps): ReactNode {
  const [deleting, setDeleting] = useState(false);
  return (
    <>
      <Menu {...menu} size="icon" trigger={<Ellipsis aria-hidden className="size-4" />}>
        {children}
        <MenuSeparator />
        <MenuItem icon={Trash2} danger onClick={() => setDeleting(true)}>
          Delete
        </MenuItem>
      </Menu>
      <ConfirmDialog {...deletion} open={deleting} onClose={() => setDeleting(false)} />
    </>
  );
}
