export const createSetupLink = async (): Promise<string | null> => null;
export const createResetLink = async (_email: string): Promise<string> => "";
