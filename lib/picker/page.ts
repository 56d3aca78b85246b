import { Failure } from "@/lib/schemas/failure";
import type { Recipe } from "@/lib/schemas/robot";
import type { Marks, Picked, PickRequest } from "./types";

/** A loaded page of one format, as the picker works on it. */
export interface PickablePage {
  marks(recipe: Recipe): Marks;
  pick(recipe: Recipe, request: PickRequest): Picked;
}

/** Marks are for the eye, which a longer list would not help. */
export const MAX_MARKED_ROWS = 2_000;

/** Says why a click did nothing. */
export function refuse(message: string): never {
  throw new Failure("invalid_input", message);
}

export const namesOf = ({ fields }: Recipe): string[] => fields.map(({ name }) => name);

export const hasKey = ({ fields }: Recipe): boolean => fields.some(({ role }) => role === "key");
