import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { startRunner } from "@/lib/runner/runner";
import { Failure } from "@/lib/schemas/failure";
import { createSetupLink } from "@/lib/services/accounts/links";
import { databaseAnswers } from "@/lib/services/instance/health";
import { settings } from "@/lib/services/kernel/runtime";
import { openInstance } from "./instance";
import { startPages } from "./pages";

const noPages: RequestListener = (_request, response) => void response.writeHead(404).end();

export async function serve({ role }: { role?: "web" | "worker" }): Promise<void> {
  const closeInstance = await openInstance();
  const { ROWCALL_HOST, PORT, ROWCALL_URL } = settings();

  const server = createServer();
  const pages = role === "worker" ? noPages : await startPages(server);
  server.on("request", async (request, response) => {
    if (request.url !== "/api/health") return pages(request, response);
    const ready = await databaseAnswers();
    response
      .writeHead(ready ? 200 : 503, { "content-type": "application/json" })
      .end(JSON.stringify({ ready }));
  });
  const setupLink = role === "worker" ? null : await createSetupLink();
  await once(server.listen(PORT, ROWCALL_HOST), "listening").catch((error: Error) => {
    throw new Failure(
      "unavailable",
      `Cannot listen on ${ROWCALL_HOST}:${PORT} (${error.message}). Set another PORT.`,
    );
  });
  const runner = role === "web" ? undefined : startRunner();

  console.log(`Rowcall is ready at ${ROWCALL_URL}`);
  if (setupLink) console.log(`Create the first account with this one-time link:\n${setupLink}`);

  await Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  server.close();
  await runner?.stop();
  await closeInstance();
  process.exit(0);
}
