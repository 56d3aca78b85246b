import type { ReactNode } from "react";
import { DeadLink } from "@/components/auth/dead-link";
import { CentredPage } from "@/components/shell/centred-page";

export default function NoPublishedDashboard(): ReactNode {
  return (
    <CentredPage>
      <DeadLink>It was revoked, or it has expired. Ask whoever sent it for a new one.</DeadLink>
    </CentredPage>
  );
}
