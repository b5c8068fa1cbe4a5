import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type View = Schemas["View-Input"];
export type Comparison = Schemas["Comparison"];
export type Table = Schemas["Table"];
export type Column = Schemas["Column"];
export type Line = Schemas["Line"];
export type Cell = Line["cells"][number];
export type Plot = Schemas["Plot"];
export type Series = Plot["series"][number];
export type Report = Schemas["Report"];
export type ReportSummary = Schemas["ReportSummary"];
export type Claim = Schemas["Claim"];
export type ExportFormat = Schemas["ExportFormat"];
