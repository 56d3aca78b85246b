"use client";

import { Ellipsis, LogOut, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { signOutAndGo } from "@/components/auth/session";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Theme } from "@/components/ui/theme";
import { toast } from "@/components/ui/toast";
import type { Role } from "@/lib/schemas/access";
import { Avatar } from "./avatar";
import { ThemeSwitch } from "./theme-switch";

export function UserMenu({ name, role, theme }: { name: string; role: Role; theme: Theme }): ReactNode {
  const trigger = (
    <>
      <Avatar name={name} />
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">{name}</span>
        <span className="text-muted block text-xs capitalize">{role}</span>
      </span>
      <Ellipsis aria-hidden className="text-muted size-4 shrink-0" />
    </>
  );
  return (
    <div className="border-t pt-2">
      <Menu
        unstyled
        align="start"
        label={`Your menu: ${name} ${role}`}
        trigger={trigger}
        className="hover:bg-subtle flex w-full items-center gap-2 rounded-lg px-1.5 py-1 text-left"
      >
        <ThemeSwitch initial={theme} />
        <MenuSeparator />
        <MenuItem icon={UserRound} href="/settings/account">
          Account
        </MenuItem>
        <MenuItem icon={LogOut} onClick={() => signOutAndGo().catch(toast.error)}>
          Sign out
        </MenuItem>
      </Menu>
    </div>
  );
}
