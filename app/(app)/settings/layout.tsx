import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { TabLinks } from "@/components/ui/tab-links";

const TABS = [
  { href: "/settings", label: "Team" },
  { href: "/settings/members", label: "Members" },
  { href: "/settings/keys", label: "API keys" },
  { href: "/settings/secrets", label: "Secrets" },
  { href: "/settings/destinations", label: "Destinations" },
  { href: "/settings/audit", label: "Audit log" },
  { href: "/settings/account", label: "Account" },
];

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader title="Settings" />
      <TabLinks label="Settings" tabs={TABS} className="-mt-2" />
      <div className="flex max-w-4xl flex-col gap-5">{children}</div>
    </>
  );
}
