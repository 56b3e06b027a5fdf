/** Whether the browser has what no library can stand in for. If not, the template's message for old browsers shows. */
export const isSupported = () =>
  typeof WebAssembly === "object" &&
  typeof DecompressionStream === "function" &&
  "popover" in HTMLElement.prototype &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("color: color-mix(in srgb, red, blue)");
