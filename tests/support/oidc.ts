import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

/** A real OpenID provider on loopback. In place of a login page, it signs in whoever `nextPerson` last named. */
export async function startOidc(productUrl) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = { client_id: "rowcall", client_secret: "a test secret" };
  let person;

  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${productUrl}/api/auth/callback/oidc`] }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    cookies: { keys: ["a test key"] },
    features: { devInteractions: { enabled: false } },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount: (_context, accountId) => ({ accountId, claims: () => person }),
    renderError: (context, error) => void (context.body = error),
  });
  const answer = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return answer(request, response);
    const grant = new provider.Grant({ accountId: person.sub, clientId: client.client_id });
    grant.addOIDCScope("openid profile email");
    await provider.interactionFinished(request, response, {
      login: { accountId: person.sub },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    env: {
      ROWCALL_OIDC_ISSUER: issuer,
      ROWCALL_OIDC_CLIENT_ID: client.client_id,
      ROWCALL_OIDC_CLIENT_SECRET: client.client_secret,
    },
    nextPerson: (claims) => void (person = claims),
    close: () => server.close().closeAllConnections(),
  };
}
