import { detectSource } from "./detect-source";
import { findAdvice } from "./find-advice";
import { findRepair } from "./find-repair";

export const detectTasks = { detectSource, findRepair, findAdvice };
