export const Picker = (_: { onDone: () => void }): null => null;
