import type { Region } from "../api/types";

/** For the cells that belong to no known module. */
export const OWNER_NAMES: Record<Region["owner"], string> = {
  core: "The core",
  harness: "Harness",
  router: "Added by nextpnr",
};
