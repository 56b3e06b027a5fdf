// The page's HTML. The build fills it, and the running page fills it again to make a pristine copy of itself.

export interface Parts {
  policy: string;
  style: string;
  /** The gzipped WebAssembly, in base64. */
  engine: string;
  /** Base64 of the example's archive. */
  example: string;
  script: string;
}

/** The served page differs from the offline one in this directive alone. */
export const OFFLINE = "connect-src 'none'";
export const SERVED = "connect-src 'self'";

export const offlinePolicy = (scriptHash: string, styleHash: string) =>
  `default-src 'none'; ${OFFLINE}; script-src ${scriptHash} 'wasm-unsafe-eval'; style-src ${styleHash}; ` +
  "worker-src blob:; img-src data: blob:; base-uri 'none'; form-action 'none'";

export const LOGO_PATH = "M4 10a8 6.5 0 0 1 16 0zM12 10v11M7 10v7M17 10v4.5";

const icon = encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#1a9470" stroke-width="2.4" stroke-linecap="round" stroke-linejoin="round"><path d="${LOGO_PATH}"/></svg>`,
);

/** Returns the page in two parts, between which base64 text becomes its data block. */
export function fillTemplate(parts: Parts): { before: string; after: string } {
  return {
    before: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta id="banyan-policy" http-equiv="Content-Security-Policy" content="${parts.policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Banyan</title>
<link rel="icon" href="data:image/svg+xml,${icon}">
<style id="banyan-style">${parts.style}</style>
</head>
<body>
<div id="app"></div>
<script id="banyan-engine" type="text/plain">${parts.engine}</script>
<script id="banyan-example" type="text/plain">${parts.example}</script>
<script id="banyan-data" type="text/plain">`,
    after: `</script>
<script id="banyan-script">${parts.script}</script>
<p id="too-old">This browser is too old for Banyan, or has JavaScript or WebAssembly turned off. It needs Safari or iOS 17, Chrome or Edge 120, Firefox 128, or later.</p>
</body>
</html>
`,
  };
}
