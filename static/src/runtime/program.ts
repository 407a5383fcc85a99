// The Program's JSON, and the values that runtime.js trades in.

export type * from "../../runtime.js";
