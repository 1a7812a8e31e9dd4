// Raw connections, for what fetch() cannot do or would do too slowly.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function freePort() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

/** A socket that has sent some text. `received` keeps the start of the reply; `ended` is a promise. */
export async function openSocket({ port }, text = "") {
    const socket = connect(port, "127.0.0.1");
    socket.received = "";
    socket.ended = new Promise((resolve) => socket.on("close", resolve));
    socket.on("error", () => {});
    socket.on(
        "data",
        (bytes) => socket.received.length < 4096 && (socket.received += bytes.toString("latin1")),
    );
    await once(socket, "connect");
    socket.write(text);
    return socket;
}

export const requestText = (method, path, ...headers) =>
    [
        `${method} ${path} HTTP/1.1`,
        ...(headers.some((h) => h.startsWith("Host")) ? [] : ["Host: localhost"]),
        ...headers,
        "",
        "",
    ].join("\r\n");

/** The status of a request with exactly these headers. */
export async function statusOf(service, method, path, ...headers) {
    const socket = await openSocket(
        service,
        requestText(method, path, "Connection: close", ...headers),
    );
    await socket.ended;
    return Number(socket.received.split(" ")[1]);
}
