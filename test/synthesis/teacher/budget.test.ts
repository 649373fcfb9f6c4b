import { setImmediate } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { Budget } from "../../../synthesis/teacher/budget.js";
import { Throttle } from "../../../synthesis/teacher/throttle.js";

test("every request gets an answer, and together they never pass the budget", async () => {
  const requests = fc.array(
    fc.record({ used: fc.nat(50), spare: fc.nat(50), stage: fc.constantFrom("starting", "finishing") }),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(300), requests, async (limit, planned) => {
      const budget = new Budget(limit);
      let spent = 0;
      const run = async ({ used, spare, stage }) => {
        if (!(await budget.reserve(used + spare, stage))) return;
        await setImmediate();
        spent += used;
        budget.settle(used + spare, used);
      };
      await Promise.all(planned.map(run));
      return spent <= limit;
    }),
    { seed: 1 },
  );
});

test("the last tokens go to finishing a sample, not to starting another", async () => {
  const budget = new Budget(150);
  await budget.reserve(100, "starting");
  const [starting, finishing] = [budget.reserve(100, "starting"), budget.reserve(100, "finishing")];
  budget.settle(100, 50);
  expect(await finishing).toBe(true);
  budget.settle(100, 50);
  expect(await starting).toBe(false);
});

test("so does the next free slot", async () => {
  const throttle = new Throttle(1);
  await throttle.acquire("starting");
  const waiting = ["starting", "finishing"].map((stage) => throttle.acquire(stage).then(() => stage));
  throttle.release();
  expect(await Promise.race(waiting)).toBe("finishing");
});
