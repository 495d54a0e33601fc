import { pager, sampleList } from "./list";
import { toMarkdown } from "./markdown";
import { askLocator } from "./playwright";
import { largestTable, readTable, readTableAt } from "./table";

export const readFunctions = {
  toMarkdown,
  largestTable,
  readTable,
  readTableAt,
  sampleList,
  pager,
  askLocator,
};
