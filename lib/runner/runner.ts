export function startRunner(): { stop(): Promise<void> } {
  return { stop: async () => {} };
}
