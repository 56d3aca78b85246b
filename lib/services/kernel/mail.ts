import { createTransport, type SendMailOptions } from "nodemailer";
import { Failure } from "@/lib/schemas/failure";
import { settings } from "./runtime";

export type Mail = Pick<SendMailOptions, "to" | "subject" | "text" | "html" | "messageId">;

export const canSendMail = (): boolean => settings().ROWCALL_SMTP_URL !== undefined;

/** Sends through the operator's own mail server, which the address policy therefore trusts. */
export async function sendMail(mail: Mail): Promise<{ response: string; rejected: unknown[] }> {
  const { ROWCALL_SMTP_URL, ROWCALL_MAIL_FROM } = settings();
  if (!ROWCALL_SMTP_URL)
    throw new Failure("unavailable", "Mail is not set up. Set ROWCALL_SMTP_URL and restart.");
  const transport = createTransport(ROWCALL_SMTP_URL);
  return transport.sendMail({
    ...mail,
    from: ROWCALL_MAIL_FROM,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
}
