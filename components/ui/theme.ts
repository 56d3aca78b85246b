const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** A cookie lets the server render the right theme, so no page flashes in the wrong one. */
export const THEME_COOKIE = "rowcall-theme";

export function parseTheme(value: string | undefined): Theme {
  return THEMES.find((theme) => theme === value) ?? "system";
}
