// The server's time, from replies to /v1/time and a steady local clock. The wall clock plays no
// part, so it may be wrong or be reset. Times are seconds.
//
// A reply was stamped between its request's departure and its own arrival, which bounds the offset
// between the clocks from both sides. The estimate is the middle of the tightest bounds, so it
// rests on the quickest trip seen in each direction, and jitter drops out.

const WINDOW = 64; // replies kept
const SETTLED = 24; // replies after which jitter has dropped out
const DRIFT = 50e-6; // by which two clocks' rates may differ: old bounds loosen at this rate
const FAR = 1; // an error beyond this is not jitter
const SLEW = 0.1; // the most by which the rate is changed to work off jitter
const FAR_SLEW = 0.5;

export class Clock {
    /** @type {{at: number, low: number, high: number}[]} newest first */
    #bounds = [];
    #offset = NaN; // as of #since
    #since = 0;
    #target = NaN;

    /** Whether enough replies agree that further ones are needed only to follow drift. */
    get settled() {
        return this.#bounds.length >= SETTLED;
    }

    /**
     * The server's time, or NaN before the first reply. It never steps backward.
     * @param {number} local no earlier than any time given before
     */
    read(local) {
        const error = this.#target - this.#offset;
        const reach = (Math.abs(error) > FAR ? FAR_SLEW : SLEW) * (local - this.#since);
        return local + (this.#offset + Math.min(Math.max(error, -reach), reach));
    }

    /**
     * @param {number} sent local
     * @param {number} stamp the time in the reply
     * @param {number} received local, and no earlier than any time given before
     */
    observe(sent, stamp, received) {
        this.#offset = this.read(received) - received;
        this.#since = received;
        this.#bounds.unshift({ at: received, low: stamp - received, high: stamp - sent });
        let [low, high, kept] = [-Infinity, Infinity, 0];
        for (const bound of this.#bounds.slice(0, WINDOW)) {
            const slack = DRIFT * (received - bound.at);
            // Bounds that contradict newer ones date from before one of the clocks was reset.
            if (bound.low - slack > high || bound.high + slack < low) break;
            low = Math.max(low, bound.low - slack);
            high = Math.min(high, bound.high + slack);
            kept++;
        }
        this.#bounds.length = kept;
        this.#target = (low + high) / 2;
        if (!(this.#target - this.#offset < FAR)) this.#offset = this.#target;
    }
}
