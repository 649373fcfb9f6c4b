import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { makeAndStore } from "../../../synthesis/pipeline/stream.js";

const { signal } = new AbortController();
const upTo = (length) => Array.from({ length }, (_, index) => index);

test("one slow item does not hold up the items behind it", async () => {
  let release;
  const lastStarted = new Promise((resolve) => (release = resolve));
  const stored = [];
  await makeAndStore({
    items: upTo(50),
    inFlight: 2,
    async make(item) {
      if (item === 49) release();
      if (item === 0) await lastStarted;
      return [item];
    },
    store: async (batch) => void stored.push(...batch),
    signal,
  });
  expect(stored.sort((a, b) => a - b)).toEqual(upTo(50));
});

test("making waits for slow storage, so results do not pile up", async () => {
  let waiting = 0;
  let most = 0;
  await makeAndStore({
    items: upTo(2000),
    inFlight: 64,
    async make() {
      most = Math.max(most, (waiting += 10));
      return upTo(10);
    },
    async store(batch) {
      await sleep(10);
      waiting -= batch.length;
    },
    signal,
  });
  expect(most).toBeLessThan(4000);
});

test("a failed write stops the work and is reported", async () => {
  let made = 0;
  const run = makeAndStore({
    items: upTo(100_000),
    inFlight: 4,
    make: async () => [made++],
    store: () => Promise.reject(new Error("The disk is full.")),
    signal,
  });
  await expect(run).rejects.toThrow("The disk is full.");
  expect(made).toBeLessThan(5000);
});
