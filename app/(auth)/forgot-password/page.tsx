import Link from "next/link";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { Heading } from "@/components/auth/heading";
import { RequestResetForm } from "@/components/auth/reset-forms";
import { CodeBlock } from "@/components/ui/code-block";
import { canSendMail } from "@/lib/services/kernel/mail";

export const metadata = { title: "Reset your password" };

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  // The settings exist only in a running server, not during the build.
  await connection();
  return (
    <>
      <Heading title={metadata.title}>
        {canSendMail()
          ? "Rowcall mails you a link to choose a new one."
          : "This server sends no mail. Ask whoever runs it for a reset link, which this command prints:"}
      </Heading>
      {canSendMail() ? (
        <RequestResetForm />
      ) : (
        <CodeBlock label="Command" code="rowcall reset-password EMAIL" />
      )}
      <Link href="/sign-in" className="link self-center text-xs">
        Back to sign-in
      </Link>
    </>
  );
}
