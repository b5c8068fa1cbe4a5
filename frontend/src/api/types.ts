import type { components } from "./schema";

type Schemas = components["schemas"];

export type Core = Schemas["CoreView"];
export type Parameter = Schemas["Parameter"];
export type Choice = Schemas["Choice"];
export type Value = Choice["value"];
export type Target = Schemas["TargetView"];
export type Strategy = Schemas["StrategyView"];
export type Sweep = Schemas["SweepView"];
export type SweepRequest = Schemas["SweepRequest"];
export type Result = Schemas["ResultView"];
export type ResultDetail = Schemas["ResultDetail"];
export type Status = Schemas["Status"];
export type Job = Schemas["JobView"];
export type Area = Schemas["Area"];
export type Hierarchy = Schemas["Hierarchy"];
export type Block = Schemas["Block"];
export type Port = Schemas["TopPort"];
export type SourceLine = Schemas["SourceLine"];
export type Hop = Schemas["Hop"];
export type Region = Schemas["Region"];
export type ResultDiff = Schemas["ResultDiff"];
export type SourceDiff = Schemas["SourceDiff"];
export type CoreHistory = Schemas["History"];
export type Series = Schemas["Track"];
export type Sample = Schemas["Sample"];
export type Preview = Schemas["Preview"];
export type RunningJob = Schemas["RunningJob"];
export type ErrorBody = Schemas["ErrorBody"];

export type Page<Item> = Omit<Schemas["Page_ResultView_"], "items"> & { items: Item[] };
export type Paging = Pick<Page<unknown>, "limit" | "offset">;

export interface Catalog {
  cores: Core[];
  targets: Target[];
  strategies: Strategy[];
}
