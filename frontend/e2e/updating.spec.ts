// These screens need signed builds or Windows, so the real page is given edited
// states. The Go tests cover how the launcher reaches them.

import { expect } from "@playwright/test";
import type { Connection, State, Step } from "../src/lib/types.gen";
import { test } from "./player";
import { currentState, takeOver } from "./staged";
import { inspect } from "./steps";

test("each step of an update is shown, and a new build reloads the page", async ({ newPlayer }) => {
  const mara = await newPlayer("--name", "Mara");
  await mara.host();
  await expect(mara.heading("Your team")).toBeVisible();
  const real = await currentState(mara.page);
  const update = { enabled: true, percent: 0, ready: "", restarting: false, problem: "" };
  const lobby: State = { ...real, build: "1.1.0", update };
  const show = await takeOver(mara.page);

  const steps: [Step, string, string, string][] = [
    ["fetching", "1.2.0", "Getting the host's build", ""],
    ["failed", "1.2.0", "could not update", "The host has no build for your system. Get it where you got this one."],
    ["offering", "1.0.0", "Offering your newer build", ""],
    ["waiting", "1.0.0", "Waiting for the host", "The host could not be updated."],
  ];
  for (const [step, hostBuild, title, problem] of steps) {
    const match = { step, hostBuild, problem };
    const connection = { ...(real.connection as Connection), phase: "refused" as const, host: "Ilya", match };
    await show({ ...lobby, screen: "joining", connection, update: { ...update, percent: 40 } });
    await expect(mara.heading(title)).toBeVisible();
    await expect(mara.page.getByRole("progressbar")).toHaveCount(step === "fetching" ? 1 : 0);
    await inspect(mara, step);
  }

  const hosting = { accounts: [], bans: [], plans: [], firewallBlocks: true, noNetwork: true };
  await show({ ...lobby, hosting, update: { ...update, ready: "1.2.0" } });
  await expect(mara.button("Allow Lamplight")).toBeVisible();
  await expect(mara.page.getByText("this PC has no network address")).toBeVisible();
  await expect(mara.button("Update now")).toBeVisible();
  await inspect(mara, "alerts");

  await show({ ...lobby, update: { ...update, restarting: true } });
  await expect(mara.heading("Restarting on the new build")).toBeVisible();
  await inspect(mara, "restarting");
  await Promise.all([mara.page.waitForEvent("load"), show({ ...lobby, build: "1.2.0" })]);
});
