import { DIALECTS } from "../lib/db/dialect";
import { generateClient } from "./prisma";

for (const dialect of DIALECTS) generateClient(dialect);
