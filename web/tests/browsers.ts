// Finds the system's browsers: nothing is downloaded.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function find(setting: string, names: string[], debianPackage = names[0]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const path = process.env[setting] ?? names.flatMap((name) => folders.map((f) => join(f, name))).find(existsSync);
  if (path) return path;
  throw new Error(
    `No ${names[0]} on PATH. Install it (Debian: apt-get install ${debianPackage}), or set ${setting} to its program.`,
  );
}

export const firefoxPath = () => find("FIREFOX", ["firefox-esr", "firefox"]);

export const webkitDriverPath = () => find("WEBKIT_DRIVER", ["WebKitWebDriver"], "webkit2gtk-driver xvfb xauth dbus");

export const chromiumOptions = () => ({
  executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
  ],
});
