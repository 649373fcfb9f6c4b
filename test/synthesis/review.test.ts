import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { reviewSample } from "../../store/datasets/reviews.js";
import { acceptanceOf, reviewBatch } from "../../synthesis/review.js";
import { useDatabase } from "../support/database.js";
import { chatDraft, scriptedKind, storedSamples, synthesized } from "../support/datasets.js";
import { ingested } from "../support/ingested.js";

const { database } = useDatabase();

test("a batch gives a small folder its turn, and only the seed changes it", async () => {
  const kind = scriptedKind(60, (index) => [
    chatDraft(`Q${index}`, "A", { folder: index < 3 ? "locate" : "single_hop" }),
  ]);
  const { dataset } = await synthesized(database, await ingested(database, { "a.py": "A = 1\n" }), [kind]);
  const folders = new Map((await storedSamples(database, dataset)).map(({ id, folder }) => [id, folder]));
  const deal = (seed) => reviewBatch(database, { dataset, size: 10, seed });

  const { sampleIds, acceptance } = await deal(0);
  expect(acceptance).toBeUndefined();
  expect(sampleIds.map((id) => folders.get(id)[0]).join("")).toBe("slsssslsss");
  expect((await deal(1)).sampleIds).not.toEqual(sampleIds);

  await reviewSample(database, sampleIds[1], "rejected");
  await reviewSample(database, sampleIds[0], "accepted");
  expect(await deal(0)).toMatchObject({ sampleIds, acceptance: { rate: 57 / 60 } });
});

test("one folder's interval is Wilson's", () => {
  const { low, high } = acceptanceOf([{ population: 5000, reviewed: 100, accepted: 90 }]);
  expect([low, high]).toEqual([expect.closeTo(0.8256, 4), expect.closeTo(0.9448, 4)]);
});

test("an interval holds its rate, and lies between 0 and 1", () => {
  const stratum = fc.tuple(fc.nat(50), fc.nat(50), fc.nat(20_000)).map(([accepted, rejected, rest]) => ({
    accepted,
    reviewed: accepted + rejected,
    population: accepted + rejected + rest,
  }));
  fc.assert(
    fc.property(fc.array(stratum, { maxLength: 9 }), (strata) => {
      const { low = 0, rate = 0, high = 0 } = acceptanceOf(strata) ?? {};
      return 0 <= low && low <= rate + 1e-12 && rate <= high + 1e-12 && high <= 1;
    }),
    { seed: 1 },
  );
});
