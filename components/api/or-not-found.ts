import { notFound } from "next/navigation";
import { Failure } from "@/lib/schemas/failure";

/** For server components: an object that is missing, another team's or beyond the role shows the 404 page. */
export async function orNotFound<Result>(loading: Promise<Result>): Promise<Result> {
  try {
    return await loading;
  } catch (error) {
    if (error instanceof Failure && ["not_found", "forbidden", "invalid_input"].includes(error.code))
      notFound();
    throw error;
  }
}
