import { Failure } from "@/lib/schemas/failure";

export function isTimeout(error: unknown): boolean {
  return (error as Error).name === "TimeoutError";
}

/** Playwright's messages start with the call's name and end with a log. */
export function causeOf(error: unknown): string {
  return (error as Error).message.split("\n")[0].replace(/^\w+\.\w+: (Error: )?/, "");
}

export function isCrash(error: unknown): boolean {
  return /crashed|has been closed|browser closed|target closed/i.test(causeOf(error));
}

export function browserFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (isCrash(error))
    return new Failure(
      "browser_failed",
      "The browser crashed. The page may need more memory than there is: run the robot again, or try it without the browser.",
    );
  return new Failure("browser_failed", `The browser failed: ${causeOf(error)}`);
}
