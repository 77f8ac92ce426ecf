import { expect, onTestFinished, test, vi } from "vitest";
import { chatCompletions, serve } from "../../reasoning/test/models/wire.ts";
import { resolveSettings } from "../src/config/settings.ts";
import { projectModels } from "../src/features/models/project-models.ts";
import { Sandbox } from "./sandbox.ts";

const CALL = { prompt: [{ role: "user", content: [{ type: "text", text: "How long?" }] }] };
const settingsOf = (config: string, dotenv = "") =>
  resolveSettings({ config: new Sandbox({ "conf/p.toml": config, "conf/.env": dotenv }).path("conf/p.toml") });

test("keys come from the .env beside the config, unless the environment has one", async () => {
  const { url, requests } = await serve((request) => chatCompletions(request));
  const table = `provider = "groq"\nname = "small"\nbase_url = "${url}"\n`;
  const settings = await settingsOf(
    `[models.other]\n${table}api_key_env = "OTHER_KEY"\n[model]\n${table}[models.keyless]\n${table}api_key_env = "NO_KEY"`,
    '\uFEFFGROQ_API_KEY="from-file"\r\nOTHER_KEY=hidden\r\n',
  );
  vi.stubEnv("GROQ_API_KEY", "").stubEnv("OTHER_KEY", "from-environment");
  onTestFinished(() => void vi.unstubAllEnvs());
  const models = await projectModels(settings);
  expect(await projectModels(settings)).toBe(models);
  await models.languageModel().doGenerate(CALL);
  await models.languageModel({ model: "other" }).doGenerate(CALL);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer from-file", "Bearer from-environment"]);
  await expect(models.languageModel({ model: "keyless" }).doGenerate(CALL)).rejects.toThrow("Set NO_KEY");
});

test("a price, its date and a rating reach the choice", async () => {
  const price = "price = { input = 1, output = 2, date = 2026-01-02 }";
  const settings = await settingsOf(`[model]\nprovider = "onnx"\nname = "./chat"\nquality = 80\n${price}`);
  expect(await (await projectModels(settings)).choose({ task: "Answer" })).toMatchObject({
    model: expect.stringMatching(/conf.chat$/),
    costPer1mOutput: 2,
    priceDate: "2026-01-02",
    qualityScore: 80,
  });
});

test("a mistake names its line, and a config without a model says what to add", async () => {
  await expect(settingsOf('[model]\nname = "m"\nprovider = "claude"')).rejects.toThrow(/p\.toml:3.*anthropic/);
  const models = await projectModels(await settingsOf(""));
  expect(() => models.languageModel()).toThrow("Add a [model] table");
});
