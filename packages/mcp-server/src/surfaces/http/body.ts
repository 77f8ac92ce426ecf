import type { Context } from "hono";
import { directRequest } from "./direct.ts";
import { HttpError } from "./errors.ts";

/** As `readBody`, and quicker for the usual body: one of a declared length, on our own listener. */
export function readBodyOf(context: Context, limit: number): Promise<Uint8Array> {
  const direct = directRequest(context);
  if (!direct || direct.destroyed || !(Number(direct.headers["content-length"]) <= limit)) {
    return readBody(context.req.raw, limit);
  }
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    direct
      .on("data", (chunk: Buffer) => chunks.push(chunk))
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", () => reject(new HttpError(400, "invalid_request", "The body was cut short.")));
  });
}

/** A request's body. One that is over the limit gets a 413 as soon as that is known, and is not kept. */
export async function readBody(request: Request, limit: number): Promise<Uint8Array> {
  const tooLarge = () =>
    new HttpError(413, "input_too_large", `The body is over the limit of ${limit} bytes (server.max_body_mb).`);
  const declared = request.headers.get("content-length");
  if (declared !== null && !request.headers.has("transfer-encoding")) {
    if (Number(declared) > limit) throw tooLarge();
    // An HTTP server reads no more than was declared, and this way spares it a stream.
    const whole = new Uint8Array(await request.arrayBuffer());
    if (whole.length > limit) throw tooLarge();
    return whole;
  }
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    length += chunk.length;
    if (length > limit) break;
    chunks.push(chunk);
  }
  if (length <= limit) return Buffer.concat(chunks);
  // The rest is thrown away as it comes. Left unread, it would stall the connection under the client's next request.
  request.body?.pipeTo(new WritableStream()).catch(() => {});
  throw tooLarge();
}
