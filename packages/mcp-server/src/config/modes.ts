export const MODES = ["search", "direct"] as const;
