import { readFileSync } from "node:fs";
import * as z from "zod";

export const USES = ["tuning", "held out"] as const;
export type Use = (typeof USES)[number];

const originSchema = z.object({
  registry: z.enum(["npm", "pypi"]),
  package: z.string().regex(/^\w[\w.-]*$/),
  version: z.string().regex(/^\d[\w.-]*$/),
  folder: z.string(),
  extensions: z.array(z.string()).min(1),
  /** Prefixes of paths below `folder`. */
  exclude: z.array(z.string()),
  /** Variables without which pip cannot read a source distribution's metadata. */
  environment: z.record(z.string(), z.string()).optional(),
  licence: z.string(),
  credit: z.string(),
  rewordedWithTextInView: z.number().int().min(0),
  use: z.enum(USES),
});

/** Where a set's documents come from. */
export type Origin = z.infer<typeof originSchema>;

export function readOrigin(path: string): Origin {
  try {
    return originSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (cause) {
    throw new Error(`${path}: ${cause instanceof z.ZodError ? z.prettifyError(cause) : cause}`);
  }
}
