import { responseOf } from "@/lib/api/exchange";
import { handlePageCall } from "@/lib/api/handle";
import { currentActor } from "@/lib/auth/actor";

export async function POST(
  request: Request,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  return responseOf(await handlePageCall(request, (await params).name, currentActor));
}
