// Runs before the Worker's top level, and controls its clocks and random numbers.

/** As on Cloudflare, and unlike in a local workerd, time is 0 at the top level and stands still while code runs. */
export const clock = { now: 0, readRealTime: Date.now };

Date.now = () => clock.now;
performance.now = () => clock.now;

// Every isolate starts Go from the same seed, so a token that derived from it would repeat.
Math.random = () => 0.5;

/** While `replacement` is set, it fills the arrays in place of Web Crypto. */
export const webCrypto = { replacement: null };

const getRandomValues = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (bytes) => (webCrypto.replacement ?? getRandomValues)(bytes);
