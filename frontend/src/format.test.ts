import { expect, test } from "vitest";
import { formatCount, formatFixed, formatSeconds, MISSING } from "./format";

test("a missing figure is a dash, and zero is zero", () => {
  expect([formatCount(null), formatFixed(null, 1)]).toEqual([MISSING, MISSING]);
  expect([formatCount(0), formatFixed(0, 1)]).toEqual(["0", "0.0"]);
});

test("a mean of counts keeps its fraction", () => {
  expect([formatCount(1339), formatCount(10.5)]).toEqual(["1,339", "10.5"]);
});

test("a small figure keeps three significant digits", () => {
  expect(formatFixed(2345.67, 1)).toBe("2,345.7");
  expect(formatFixed(0.000412, 3)).toBe("0.000412");
});

test("seconds carry into minutes", () => {
  expect([formatSeconds(3.14), formatSeconds(119.7)]).toEqual(["3.1 s", "2 min 0 s"]);
});
