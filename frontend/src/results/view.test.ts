import { expect, test } from "vitest";
import type { View } from "./types";
import { paramsFrom, viewFrom } from "./view";

test("a view comes back from its address", () => {
  const view: View = {
    core: ["aes128", "a&b"],
    where: ["param.arch=x1,x2", "luts<=3000"],
    sort: "-luts@xc6s",
    baseline: 7,
    log_x: true,
  };
  expect(viewFrom(new URLSearchParams(paramsFrom(view).toString()))).toEqual(view);
});

test("defaults stay out of the address", () => {
  expect(paramsFrom({ core: [], sort: null, history: false }).toString()).toBe("");
});

test("names may be joined by commas, and other keys are left alone", () => {
  expect(viewFrom(new URLSearchParams("target=xc6s,xc7&page=2&sort="))).toEqual({
    target: ["xc6s", "xc7"],
  });
});
