// The build under test, which make names.
export const BUILD = process.env.BUILD ?? "build";
export const SANITIZED = /address|thread/.test(BUILD);
