import { expect } from "@playwright/test";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { enemy, Hunter, prop, self } from "./hunter";
import { test } from "./player";
import { inspect, recruit } from "./steps";
import type { Frame } from "../src/games/nightwatch/scene.gen";

const streets = 2;
// The first enemy behind the door.
const husk = 1;
const hp = (frame: Frame) => enemy(frame, husk)?.body.hp ?? 0;

async function goOut(hunter: Hunter): Promise<Frame> {
  const exit = prop(await hunter.playing(), "exit");
  return hunter.walk(exit, "the streets", ({ level, phase }) => level.id === streets && phase === "playing");
}

test("two launchers share a door and an enemy, and the fight outlives its owner", async ({ newPlayer }) => {
  const host = await newPlayer("--name", "Mara");
  const guest = await newPlayer("--name", "Ilya", await host.host());
  await host.button("Create team").click();
  await recruit(host, guest, "Ilya");
  for (const member of [host, guest]) await member.button("Ready").click();
  // Two canvases are drawn with no GPU.
  for (const { page } of [host, guest]) await page.setViewportSize({ width: 480, height: 320 });
  await host.button("Begin").click();
  const [mara, ilya] = [new Hunter(host), new Hunter(guest)];

  // The first on a map runs its enemies. That is the guest, so the server outlives the kill.
  await goOut(ilya);
  await ilya.until("the enemies", ({ owner }) => owner);
  const arrival = await goOut(mara);
  const door = prop(arrival, "door");

  await test.step("one pulls the lever, and the other's door opens", async () => {
    expect(door.on).toBe(false);
    await ilya.pullLever();
    await mara.until("an open door", (frame) => prop(frame, "door").on);
  });

  const left = await test.step("both hit one enemy, and see one HP", async () => {
    const beyond = { x: door.x + 3, y: door.y };
    const through = (frame: Frame) => (self(frame)?.body.x ?? 0) > door.x + 0.5;
    await Promise.all([mara, ilya].map((hunter) => hunter.walk(beyond, "the row", through)));
    const dealt: number[] = [];
    for (const hunter of [mara, ilya]) {
      const blow = ({ effects }: Frame) => effects.find(({ kind, mine, target }) => kind === "hit" && mine && target === husk);
      dealt.push(blow(await hunter.fight(husk, "a hit", blow))?.amount ?? 0);
    }
    const left = hp(arrival) - dealt.reduce((sum, amount) => sum + amount);
    expect(left).toBeGreaterThan(0);
    await Promise.all([mara, ilya].map((hunter) => hunter.until(`${left} HP`, (frame) => hp(frame) === left)));
    return left;
  });

  await test.step("the owner's launcher is killed, and the fight goes on", async () => {
    expect((await mara.frame()).owner).toBe(false);
    await guest.crash();
    expect(hp(await mara.until("the enemies", ({ owner }) => owner))).toBe(left);
    await mara.until("an attack", (frame) => enemy(frame, husk)?.pose === "windup");
    const end = await mara.fight(husk, "a kill", (frame) => hp(frame) === 0);
    expect([end.phase, end.level.id]).toEqual(["playing", streets]);
  });

  await test.step("the killed launcher returns to the game by itself", async () => {
    await guest.start();
    await ilya.playing();
  });
});

test("a bot takes a seat, plays, returns with its host, and is removed", async ({ newPlayer }) => {
  const host = await newPlayer("--name", "Mara");
  const mara = new Hunter(host);
  const withWick = ({ hunters }: Frame) => hunters.some(({ name }) => name.includes("Wick"));
  await host.host();
  await host.button("Create team").click();
  await host.button("Add a bot").click();
  await expect(host.seat("Wick (bot)")).toContainText("Ready");
  await host.button("Ready").click();
  await inspect(host, "bot");
  await host.button("Begin").click();
  await mara.until("the bot", withWick);

  await mara.leave();
  await expect(host.hunter("Not in the game", "Mara")).toBeVisible();
  await inspect(host, "left-game");
  await host.button("Back to the game").click();
  await mara.playing();

  await host.crash();
  await host.start();
  await mara.until("the bot again", withWick);
  await mara.leave();
  await host.button("End the hunt").click();
  await host.confirm("End the hunt");
  await host.button("Remove Wick (bot)").click();
  await expect(host.page.getByText("1 of 4 seats")).toBeVisible();
});

test("characters are made, played alone and deleted, and a damaged one is named", async ({ newPlayer }) => {
  const player = await newPlayer("--name", "Mara");
  const { page } = player;
  const hunter = new Hunter(player);
  await player.button("Mara: change character").click();
  await player.button("Create").click();
  await expect(page.getByRole("alert")).toContainText("name");
  for (const name of ["Spare", "<b>Vesper"]) {
    await page.getByLabel("Name of a new character").fill(name);
    await page.getByRole("radio", { name: "Violet" }).check();
    await player.button("Create").click();
    await expect(player.button(`Delete ${name}`)).toBeVisible();
  }
  await inspect(player, "characters");
  await player.button("Delete Spare").click();
  await player.confirm("Delete");
  await expect(player.button("Delete Spare")).toHaveCount(0);
  await player.button("Close").click();

  await player.crash();
  const saves = join(player.data, "nightwatch");
  writeFileSync(join(saves, "slot-1.save"), "scratched");
  await player.start();
  await expect(page.getByRole("alert")).toContainText("Save slot 1 was damaged");
  const notice = await page.getByRole("alert").innerText();
  expect(readdirSync(saves).filter((name) => name.includes("damaged") && notice.includes(name))).toHaveLength(1);
  await inspect(player, "damaged-slot");

  await player.button("Play Nightwatch alone").click();
  expect(self(await hunter.playing())).toMatchObject({ name: "<b>Vesper", look: 3 });
  await hunter.leave();
  await player.button("Dismiss").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
