import { Failure } from "@/lib/schemas/failure";

const CAUSES: [code: RegExp, explanation: string][] = [
  [/^(ENOTFOUND|EAI_AGAIN|ENODATA)$/, "its name was not found. Check the spelling of the address"],
  [/^ECONNREFUSED$/, "it refused the connection. Check the address and port, and that the site is up"],
  [/^E(HOST|NET)UNREACH$/, "there is no route to it. Check this server's network"],
  [
    /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|Z_BUF_ERROR)$/,
    "it closed the connection before its answer was complete. Try again later",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "its certificate is for another name. Check the address"],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/,
    "its certificate is not trusted. For a private authority, set NODE_EXTRA_CA_CERTS",
  ],
  [
    /^(ERR_SSL|EPROTO)/,
    "a secure connection could not be made. Check whether the address starts with http://",
  ],
];

export function timeoutFailure(host: string, timeoutMs: number): Failure {
  return new Failure(
    "timed_out",
    `Timed out: ${host} gave no complete answer in ${timeoutMs / 1000} s. Try again later, or allow more time.`,
  );
}

/** Names only the host, since the rest of an address can be a credential. */
export function connectionFailure(error: unknown, host: string): Failure {
  if (error instanceof Failure) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_CONNECT_TIMEOUT" || code === "ETIMEDOUT")
    return new Failure("timed_out", `Timed out while connecting to ${host}. Check that the site is up.`);
  // undici tells of a proxy's refusal in words alone.
  if (/^Proxy .*\(407\)/.test(message))
    return new Failure("http_error", "The proxy answered 407. Check its name and password.");
  if (code === "UND_ERR_INVALID_ARG")
    return new Failure("invalid_input", `The request to ${host} could not be sent: ${message}.`);
  const explanation = CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? message;
  return new Failure("unreachable", `Could not reach ${host}: ${explanation}${code && ` (${code})`}.`);
}
