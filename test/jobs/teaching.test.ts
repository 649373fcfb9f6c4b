import { afterEach, expect, test } from "@jest/globals";
import { configFrom } from "../../jobs/config.js";
import { chosenTeaching, teachingFromFlags } from "../../jobs/teaching.js";

const baseUrl = "http://localhost:8000/v1";
const config = configFrom({
  teachers: { local: { model: "qwen", baseUrl, apiKeyEnv: "LOCAL_KEY" } },
  teaching: { tokenBudget: 1000 },
});
afterEach(() => {
  delete process.env.OPENAI_BASE_URL;
});

test("neither the environment nor the config file is a request", () => {
  process.env.OPENAI_BASE_URL = baseUrl;
  expect(teachingFromFlags(config, {})).toBeUndefined();
  expect(chosenTeaching(config, {})).toBeUndefined();
  expect(() => teachingFromFlags(config, { model: "gpt" })).toThrow("Pass --base-url");
  expect(() => teachingFromFlags(config, { baseUrl })).toThrow("Name a model too");
});

test("flags refine a named teacher, and the judge shares its server", () => {
  expect(teachingFromFlags(config, { model: "local", concurrency: 2, judgeModel: "small" })).toMatchObject({
    teacher: { model: "qwen", baseUrl, concurrency: 2 },
    judge: { model: "small", baseUrl, apiKeyEnv: "LOCAL_KEY" },
    tokenBudget: 1000,
  });
});

test.each(["localhost:8000", "http://me:hunter2@localhost/v1", "http://localhost/v1?key=hunter2"])(
  "the address %s is refused, and not repeated",
  (address) => {
    expect(() => teachingFromFlags(config, { model: "m", baseUrl: address })).toThrow(/^baseUrl: (?!.*hunter2)/);
  },
);

test("a caller chooses among the operator's teachers, within the operator's budget", () => {
  expect(chosenTeaching(config, { model: "local", tokenBudget: 9999 })).toMatchObject({
    teacher: { model: "qwen" },
    tokenBudget: 1000,
  });
  expect(() => chosenTeaching(config, { model: "locl" })).toThrow('Did you mean "local"?');
  expect(() => chosenTeaching(config, { model: "constructor" })).toThrow("No teacher is named");
});
