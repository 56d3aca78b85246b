/** The address that downloads robots as a file: one, or all of the team's. */
export const exportAddress = (robotId?: string): string =>
  `/api/v1/robots/export${robotId ? `?robotId=${robotId}` : ""}`;
