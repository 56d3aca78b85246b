import { Command, Option } from "commander";
import { keyAccessSchema, type KeyAccess } from "@/lib/schemas/access";
import { Failure } from "@/lib/schemas/failure";
import { version } from "@/package.json";
import { createResetLink } from "@/lib/services/accounts/links";
import { issueKey } from "@/lib/services/keys/issue";
import { openInstance } from "./instance";
import { serve } from "./serve";

async function printFromInstance(produce: () => Promise<string>): Promise<void> {
  const close = await openInstance();
  try {
    console.log(await produce());
  } finally {
    await close();
  }
}

const program = new Command("rowcall")
  .description("Tells a team which rows of a website changed.")
  .version(version);

program
  .command("serve")
  .description("migrate, then run the pages and the jobs")
  .addOption(new Option("--role <role>", "run only the pages or only the jobs").choices(["web", "worker"]))
  .action(serve);

program
  .command("api-key")
  .description("print a new API key, creating the team if needed")
  .requiredOption("--team <name>", "the team's name")
  .addOption(
    new Option("--access <access>", "what the key may do").choices(keyAccessSchema.options).default("write"),
  )
  .action(({ team, access }: { team: string; access: KeyAccess }) =>
    printFromInstance(() => issueKey(team, access)),
  );

program
  .command("reset-password <email>")
  .description("print a one-time link that sets a new password")
  .action((email: string) => printFromInstance(() => createResetLink(email)));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Failure ? `rowcall: ${error.message}` : error);
  process.exit(1);
}
