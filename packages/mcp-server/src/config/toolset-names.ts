export const TOOLSET_NAMES: readonly string[] = ["orchestration", "sql", "agents", "corpus"];
