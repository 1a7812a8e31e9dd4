// Reads the container of docs/format.md: a signature, then tagged sections, each compressed alone.
import { ByteReader, CodecError, demand } from "./bytes.js";
import { PARSERS } from "./sections.js";

export { CodecError } from "./bytes.js";
export { curveAt, spanSurface } from "./span.js";

/** @typedef {import("./sections.js").Message} Message */

const VERSION = 1;
const SIGNATURE_SIZE = 8;
const HEADER_SIZE = 12;
const MAX_SECTION_SIZE = 64 * 2 ** 20;
const DEFLATE_BEST_RATIO = 1032;

/** Hands out a stream's bytes in pieces of any size. */
class Source {
    #reader;
    /** @type {Uint8Array} */
    #rest = new Uint8Array(0);

    /** @param {ReadableStream<Uint8Array>} stream */
    constructor(stream) {
        this.#reader = stream.getReader();
    }

    async atEnd() {
        while (this.#rest.length === 0) {
            const { value } = await this.#reader.read();
            if (!value) return true;
            this.#rest = value;
        }
        return false;
    }

    /** @param {number} size */
    async take(size) {
        const bytes = new Uint8Array(size);
        for (let filled = 0; filled < size;) {
            if (await this.atEnd()) throw new CodecError("truncated");
            const piece = this.#rest.subarray(0, size - filled);
            bytes.set(piece, filled);
            filled += piece.length;
            this.#rest = this.#rest.subarray(piece.length);
        }
        return bytes;
    }

    close() {
        // A stream that has failed rejects this with the error that it has already thrown.
        this.#reader.cancel().catch(() => {});
    }
}

/** @param {Uint8Array} bytes */
function streamOf(bytes) {
    return new ReadableStream({
        start(controller) {
            controller.enqueue(bytes);
            controller.close();
        },
    });
}

/**
 * @param {Uint8Array} packed
 * @param {number} size
 */
async function inflate(packed, size) {
    const source = new Source(streamOf(packed).pipeThrough(new DecompressionStream("deflate")));
    try {
        const payload = await source.take(size);
        demand(await source.atEnd());
        return payload;
    } catch {
        throw new CodecError("corrupt");
    } finally {
        source.close();
    }
}

/** @param {Uint8Array} bytes */
const tagOf = (bytes) => String.fromCharCode(...bytes.subarray(0, 4));

/**
 * The messages of a stream or a file, as they arrive. Leaving the loop cancels the stream.
 * @template {{type: string}} [M=Message]
 * @param {ReadableStream<Uint8Array>} stream such as a reply's `body`
 * @param {Record<string, (from: ByteReader) => M>} [parsers] by tag; other sections are skipped
 * @returns {AsyncGenerator<M>}
 * @throws {CodecError} or whatever the stream throws
 */
export async function* decodeStream(stream, parsers = /** @type {any} */ (PARSERS)) {
    const source = new Source(stream);
    try {
        const signature = await source.take(SIGNATURE_SIZE);
        demand(tagOf(signature) === "OCEA");
        if (new ByteReader(signature.subarray(4)).u32() !== VERSION) {
            throw new CodecError("unsupported");
        }
        while (!(await source.atEnd())) {
            const header = await source.take(HEADER_SIZE);
            const sizes = new ByteReader(header.subarray(4));
            const [packedSize, size] = [sizes.u32(), sizes.u32()];
            demand(packedSize <= MAX_SECTION_SIZE && size <= MAX_SECTION_SIZE);
            demand(Math.floor(size / DEFLATE_BEST_RATIO) <= packedSize);
            const packed = await source.take(packedSize);
            const parse = parsers[tagOf(header)];
            if (parse) yield parse(new ByteReader(await inflate(packed, size)));
        }
    } finally {
        source.close();
    }
}

/**
 * The first message of a type in a whole file: a "frame" or a "tile", say.
 * @template {string} T
 * @template {{type: string}} [M=Message]
 * @param {ArrayBuffer | Uint8Array} file
 * @param {T} type
 * @param {Record<string, (from: ByteReader) => M>} [parsers] as for decodeStream()
 * @returns {Promise<Extract<M, {type: T}>>}
 * @throws {CodecError} "truncated" where there is none
 */
export async function decodeFile(file, type, parsers) {
    for await (const message of decodeStream(streamOf(new Uint8Array(file)), parsers)) {
        if (message.type === type) return /** @type {Extract<M, {type: T}>} */ (message);
    }
    throw new CodecError("truncated");
}
