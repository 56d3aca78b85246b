export const dueLanes = async (_limit: number): Promise<string[]> => [];
export const deliverLane = async (_laneId: string): Promise<{ dueAt: string | null }> => ({ dueAt: null });
export const sweepTriggers = async (): Promise<void> => {};
