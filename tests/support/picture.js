// Decodes an 8-bit RGB or RGBA PNG for the tests of pictures.
import { PNG } from "pngjs";

export class Picture {
    constructor(file) {
        Object.assign(this, PNG.sync.read(file));
    }

    at(column, row) {
        const first = 4 * (Math.floor(row) * this.width + Math.floor(column));
        return [...this.data.subarray(first, first + 3)];
    }

    /** The column and row of each pixel that passes a test. */
    where(test) {
        const places = Array.from({ length: this.width * this.height }, (_, i) => [
            i % this.width,
            Math.floor(i / this.width),
        ]);
        return places.filter(([column, row]) => test(this.at(column, row), column, row));
    }

    /** The pixels in which some channel differs from another picture's by more than `levels`. */
    changesFrom(other, levels = 6) {
        return this.where((rgb, column, row) =>
            other.at(column, row).some((value, i) => Math.abs(value - rgb[i]) > levels),
        );
    }

    /** The mean of all channels' differences, of 255. */
    distanceFrom(other) {
        return (
            this.data.reduce((sum, value, i) => sum + Math.abs(value - other.data[i]), 0) /
            (3 * this.width * this.height)
        );
    }
}
