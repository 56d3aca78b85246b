"use client";

import type { ReactNode } from "react";
import { CentredPage } from "@/components/shell/centred-page";
import { ErrorPage, type ErrorPageProps } from "@/components/shell/problem-pages";

export default function RootError(props: ErrorPageProps): ReactNode {
  return (
    <CentredPage>
      <ErrorPage {...props} />
    </CentredPage>
  );
}
