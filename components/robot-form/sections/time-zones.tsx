import type { ReactNode } from "react";

/** The `list` of an input that takes a time zone. */
export const TIME_ZONES = "time-zones";

export function TimeZoneList(): ReactNode {
  return (
    <datalist id={TIME_ZONES}>
      {[...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
        <option key={zone} value={zone} />
      ))}
    </datalist>
  );
}
