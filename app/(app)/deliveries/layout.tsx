import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { TabLinks } from "@/components/ui/tab-links";

const TABS = [
  { href: "/deliveries", label: "Log" },
  { href: "/deliveries/health", label: "Health" },
];

export default function DeliveriesLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader title="Deliveries" />
      <TabLinks label="Deliveries" tabs={TABS} className="-mt-2" />
      {children}
    </>
  );
}
