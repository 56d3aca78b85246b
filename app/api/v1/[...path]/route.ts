import { responseOf } from "@/lib/api/exchange";
import { handleRest } from "@/lib/api/handle";
import { currentActor } from "@/lib/auth/actor";

const handle = async (request: Request): Promise<Response> =>
  responseOf(await handleRest(request, currentActor));

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
