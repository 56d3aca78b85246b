import { findChromium } from "@/lib/net/chromium";
import { runtime } from "../kernel/runtime";

export const hasChromium = async (): Promise<boolean> =>
  (await findChromium(runtime().network)) !== undefined;
