import Link from "next/link";
import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { Logo } from "@/components/shell/logo";
import { currentActor } from "@/lib/auth/actor";

/** The reference is as public as the OpenAPI document: whoever holds a key may have no account. */
export default async function ApiDocsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const actor = await currentActor();
  if (actor.kind === "user" && actor.teamId) return <AppShell>{children}</AppShell>;
  return (
    <main className="mx-auto flex max-w-5xl flex-col gap-6 px-4 py-6">
      <Link href="/" prefetch={false} className="w-fit">
        <Logo />
      </Link>
      {children}
    </main>
  );
}
