const INTRO = `# Benchmarks

\`pnpm bench <data folder>\` measures PyStreamMCP and its peers in one run, and writes this page. [The benchmark's README](../apps/bench/README.md) has the options and the folder's layout. The data is public and is not in this repository.

- **Intervals** are 95%: a range in brackets is Wilson's, and ± is a normal margin. Two methods are compared question by question. Questions that share a text are not independent, so the true error is somewhat larger. Sets of under 110 questions have a sampling error of 10 to 15 points.
- **Halves.** Each set is split by a hash of the question's id. Settings were chosen on the tuning half alone. The folders of documentation are instead tuning or held out as whole sets.
- **Speed and memory** are ratios within one run.

The sets come from SQuADShifts, XQuAD, HotpotQA, MuSiQue, Chroma's chunking evaluation, Octokit's webhook examples, vega-datasets, Elastic's example logs, LogDx, Spider, LiveMCPBench, MetaTool and Seal-Tools. Their labels are their authors' work, except that the questions on JSON and logs are generated from templates, and the labels of livemcpbench-agent are derived from its authors' published agent run. The source code and HTML sets are made from installed packages, and their questions are model-labelled.
`;

/**
 * Puts one section into the page, and leaves the others as they are. Sections stand in `order`; one that no benchmark
 * owns is kept after them.
 */
export function withSection(page: string, name: string, markdown: string, order: string[]): string {
  const [, ...parts] = page.replaceAll("\r\n", "\n").split(/^<!-- section: (\S+) -->$/m);
  const sections = new Map(order.map((known) => [known, ""]));
  for (let at = 0; at < parts.length; at += 2) sections.set(parts[at] ?? "", parts[at + 1] ?? "");
  sections.set(name, markdown);
  const filled = [...sections].filter(([, text]) => text.trim());
  return [INTRO, ...filled.map(([key, text]) => `<!-- section: ${key} -->\n${text.trim()}\n`)].join("\n");
}
