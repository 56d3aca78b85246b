import { cookies } from "next/headers";
import { parseTheme, THEME_COOKIE, type Theme } from "@/components/ui/theme";

export async function chosenTheme(): Promise<Theme> {
  return parseTheme((await cookies()).get(THEME_COOKIE)?.value);
}
