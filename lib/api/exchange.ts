// The Fetch API's classes put a web stream around every body, which costs more than most calls do.

/** What the API reads of a request. A `Request` is one. */
export interface Call {
  url: string;
  method: string;
  headers: Pick<Headers, "get">;
  body: AsyncIterable<Uint8Array> | null;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | Response["body"];
}

export const replyOf = ({ status, headers, body }: Response): Reply => ({
  status,
  headers: Object.fromEntries(headers),
  body,
});

export const responseOf = ({ body, ...init }: Reply): Response => new Response(body, init);
