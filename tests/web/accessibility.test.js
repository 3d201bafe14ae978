// The keyboard, and what a screen reader gets.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { createEnvironment, createSandbox } from "./support.js";

const environment = await createEnvironment(after);

async function assertAxePasses(page, state) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const problems = violations.map(({ id, nodes }) => `${state}: ${id}: ${nodes[0].html}`);
  assert.deepEqual(problems, []);
}

function waitForFocus(locator) {
  return locator.and(locator.page().locator(":focus")).waitFor({ state: "attached" });
}

test("each tab has a key that focuses it, and passes axe-core", async (t) => {
  const sandbox = await createSandbox(t, environment);
  const { page } = sandbox;
  await sandbox.open("?paused");
  const description = await page.locator("#description").innerText();
  assert.match(description, /reef\. .* Paused\..*2940 alive: sardine 1200, damselfish 350/s);
  await assertAxePasses(page, "at the start");
  for (const [key, name] of [
    ["q", "Step"],
    ["c", "Populations"],
    ["g", "Who eats whom"],
    ["t", "Raise"],
    ["h", "Close"],
  ]) {
    await sandbox.press(key);
    await waitForFocus(sandbox.getControl(name));
    await assertAxePasses(page, key);
    await sandbox.press("Escape");
  }
});

test("the keyboard spawns, selects, and answers a lesson", async (t) => {
  const sandbox = await createSandbox(t, environment);
  const { page } = sandbox;
  await sandbox.open("?paused");
  await sandbox.press("6", "Enter");
  await sandbox.waitForStatus("three sharks", ({ species }) => species.shark.added === 3);
  await sandbox.press("o");
  await sandbox.waitForNotice("shark");

  await sandbox.press("l");
  await waitForFocus(page.getByRole("button", { name: /flock|school|rules/i }));
  await sandbox.press("Enter");
  const choices = page.getByRole("radio");
  await waitForFocus(choices.first());
  await sandbox.waitForNotice(/^1 of \d\. /);
  await assertAxePasses(page, "a question");
  await sandbox.press("Tab", "Space");
  await page
    .getByRole("radio", { checked: true })
    .and(choices.nth(1))
    .waitFor({ state: "attached" });
  await sandbox.waitForFrames(5);
  await sandbox.press(...Array((await choices.count()) - 1).fill("Tab"), "Enter");
  await sandbox.waitForStatus("the experiment", ({ playing }) => playing);
  await sandbox.send("speed max");
  await waitForFocus(sandbox.getControl("Next"));
  await sandbox.waitForNotice(/predicted/);
});

test("reduced motion starts paused, with the setting on", async (t) => {
  const sandbox = await createSandbox(t, environment, { reducedMotion: "reduce" });
  await sandbox.open();
  await sandbox.waitForNotice("less motion");
  const { playing, ticks } = await sandbox.getStatus();
  assert.deepEqual([playing, ticks], [false, 0]);
  await sandbox.click("View");
  assert.equal(await sandbox.getControl("Less motion", "checkbox").isChecked(), true);
});
