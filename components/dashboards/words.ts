import type { ContentOf, Height, Width } from "@/lib/schemas/dashboard";

export const WIDTH_WORDS: Record<Width, string> = {
  quarter: "A quarter",
  third: "A third",
  half: "Half",
  "two-thirds": "Two thirds",
  full: "Full width",
};
export const HEIGHT_WORDS: Record<Height, string> = { short: "Short", medium: "Medium", tall: "Tall" };
export const MEASURES: Record<ContentOf<"counter">["measure"], string> = {
  rows: "Number of rows",
  sum: "Sum",
  average: "Average",
  lowest: "Lowest",
  highest: "Highest",
};

export const periodWords = (days: number): string => (days === 1 ? "Last 24 hours" : `Last ${days} days`);
