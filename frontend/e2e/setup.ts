import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds Lamplight, unless $LAMPLIGHT_BIN names a binary. Returns the clean-up. */
export default function setup(): (() => void) | undefined {
  if (process.env.LAMPLIGHT_BIN) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "lamplight-bin-"));
  process.env.LAMPLIGHT_BIN = join(folder, process.platform === "win32" ? "lamplight.exe" : "lamplight");
  execFileSync("go", ["build", "-o", process.env.LAMPLIGHT_BIN, "."], {
    cwd: join(import.meta.dirname, "../.."),
    stdio: "inherit",
  });
  return () => rmSync(folder, { recursive: true });
}
