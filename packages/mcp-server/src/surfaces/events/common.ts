import * as z from "zod";

/** These routes come from the Flask app, which answers a bad request with 400. */
export const FLASK = { tag: "orchestration", invalidStatus: 400 } as const;

export const name = z.string().min(1).max(200);
export const outcome = z.enum(["success", "error"]);
