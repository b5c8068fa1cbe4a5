import { expect, test } from "vitest";
import type { Core } from "../api/types";
import { countPoints, nextStep, presetParams, toRequest, type Draft } from "./draft";

const DRAFT: Draft = {
  name: "",
  cores: { "keccak-f": { arch: ["x1", "x2", "ppl2"], width: [200, 400] }, ppe: {} },
  targets: ["ecp5-25k-6", "xc6s"],
  strategies: ["auto"],
  seeds: 3,
};

test("points are variants times targets times strategies, whatever the seeds", () => {
  expect(countPoints(DRAFT)).toBe((3 * 2 + 1) * 2);
});

test("a parameter without a value holds the sweep back, though other cores have points", () => {
  expect(nextStep(DRAFT)).toBeNull();
  expect(nextStep({ ...DRAFT, cores: { ppe: {}, aes128: { arch: [] } } })).toMatch(/arch of aes/);
});

test("a preset leaves the other parameters at their defaults", () => {
  const parameters = [
    { name: "arch", default: "x1" },
    { name: "decrypt", default: false },
  ];
  expect(presetParams({ parameters } as Core, { arch: ["x2", "x5"] })).toEqual({
    arch: ["x2", "x5"],
    decrypt: [false],
  });
});

test("typed values may be ranges, and are sent as the API takes them", () => {
  const cores = { fifo: { W: ["8..64x2", " 3", ""], D: ["0..9:3"] } };
  const draft = { ...DRAFT, cores, exclude: { fifo: "W=8,16 D=0; D=3" } };
  expect(countPoints(draft)).toBe(5 * 4 * 2);
  expect(toRequest(draft).cores).toEqual([
    {
      core: "fifo",
      params: { W: ["8..64x2", "3"], D: ["0..9:3"] },
      exclude: [{ W: ["8", "16"], D: ["0"] }, { D: ["3"] }],
    },
  ]);
});
