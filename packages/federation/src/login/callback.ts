import { once } from "node:events";
import { createServer } from "node:http";

const PATH = "/callback";

/** Listens on loopback for the browser's return from the authorization server. */
export async function listenForCallback(port: number, state: string) {
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on("request", (request, response) => {
      const url = URL.parse(request.url ?? "", "http://127.0.0.1");
      const headers = { "content-type": "text/plain; charset=utf-8", connection: "close" };
      // Any page can make the browser call this port, so a request without our state changes nothing.
      if (url?.pathname !== PATH || url.searchParams.get("state") !== state) {
        response.writeHead(400, headers).end("This is not the login that PyStreamMCP is waiting for.");
        return;
      }
      response.on("close", () => resolve(url.searchParams));
      response.writeHead(200, headers).end("You can close this tab and return to the terminal.");
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = server.address();
  return {
    url: `http://127.0.0.1:${typeof address === "object" ? address?.port : port}${PATH}`,
    answer,
    close: () => server.close().closeAllConnections(),
  };
}
