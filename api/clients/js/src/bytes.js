// Little-endian numbers in a section's payload, each checked as it is read. See docs/format.md.

/** Data that cannot be decoded. */
export class CodecError extends Error {
    /** @param {"truncated" | "corrupt" | "unsupported"} code */
    constructor(code) {
        const messages = {
            truncated: "the data ends too soon",
            corrupt: "the data is corrupt",
            unsupported: "the data is in another version of the format",
        };
        super(messages[code]);
        this.name = "CodecError";
        this.code = code;
    }
}

/** @param {boolean} condition that sound data meets */
export function demand(condition) {
    if (!condition) throw new CodecError("corrupt");
}

export class ByteReader {
    #view;
    #at = 0;

    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }

    get left() {
        return this.#view.byteLength - this.#at;
    }

    /** @param {number} size */
    #pass(size) {
        demand(size <= this.left);
        return (this.#at += size) - size;
    }

    u8() {
        return this.#view.getUint8(this.#pass(1));
    }

    u16() {
        return this.#view.getUint16(this.#pass(2), true);
    }

    u32() {
        return this.#view.getUint32(this.#pass(4), true);
    }

    /**
     * @param {number} least
     * @param {number} most
     */
    i64(least = -Infinity, most = Infinity) {
        const value = this.#view.getBigInt64(this.#pass(8), true);
        demand(value >= least && value <= most);
        return value;
    }

    /** @param {number} magnitude the most that is allowed */
    f32(magnitude = Number.MAX_VALUE) {
        const value = this.#view.getFloat32(this.#pass(4), true);
        demand(Math.abs(value) <= magnitude);
        return value;
    }

    /** @param {number} magnitude the most that is allowed */
    f64(magnitude = Number.MAX_VALUE) {
        const value = this.#view.getFloat64(this.#pass(8), true);
        demand(Math.abs(value) <= magnitude);
        return value;
    }

    varint() {
        for (let shift = 0, folded = 0; ; shift += 7) {
            const byte = this.u8();
            demand(shift < 28 || byte < 16);
            folded |= (byte & 0x7f) << shift;
            if (byte < 0x80) return (folded >>> 1) ^ -(folded & 1);
        }
    }

    /** @param {number} longest */
    text(longest) {
        const codes = Array.from({ length: this.u8() }, () => this.u8());
        demand(codes.length <= longest && codes.every((code) => code >= 32 && code <= 126));
        return String.fromCharCode(...codes);
    }
}
