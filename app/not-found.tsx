import type { ReactNode } from "react";
import { CentredPage } from "@/components/shell/centred-page";
import { NotFoundPage } from "@/components/shell/problem-pages";

export default function RootNotFound(): ReactNode {
  return (
    <CentredPage>
      <NotFoundPage />
    </CentredPage>
  );
}
