import { handleRest } from "@/lib/api/handle";
import { currentActor } from "@/lib/auth/actor";

const handle = (request: Request): Promise<Response> => handleRest(request, currentActor);

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
