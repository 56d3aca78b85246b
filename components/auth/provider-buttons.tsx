"use client";

import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Form, SubmitButton } from "@/components/ui/form";
import type { SignInProvider } from "@/lib/schemas/team";

export function ProviderButtons({
  providers,
  next,
}: {
  providers: SignInProvider[];
  next: string;
}): ReactNode {
  if (providers.length === 0) return null;
  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted mb-2 flex items-center gap-3 text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
      {providers.map(({ id, name }) => (
        <Form key={id} submit={() => signIn(id, { redirectTo: next })}>
          <SubmitButton variant="secondary">Continue with {name}</SubmitButton>
        </Form>
      ))}
    </div>
  );
}
