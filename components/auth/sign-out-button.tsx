"use client";

import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import { signOutAndGo } from "./session";

export function SignOutButton({ next, ...look }: { next?: string } & ButtonLook): ReactNode {
  return (
    <Button {...look} icon={LogOut} onClick={() => signOutAndGo(next).catch(toast.error)}>
      Sign out
    </Button>
  );
}
