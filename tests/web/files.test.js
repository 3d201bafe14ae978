// Files into and out of the page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  createEnvironment,
  createSandbox,
  createTemporaryDirectory,
  getDesktopHash,
  runDesktop,
} from "./support.js";

const environment = await createEnvironment(after);
const SURVEYS = join(import.meta.dirname, "../surveys");

async function downloadBy(sandbox, directory, action) {
  const [download] = await Promise.all([sandbox.page.waitForEvent("download"), action()]);
  const path = join(directory, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function openByDialog(sandbox, path) {
  const [chooser] = await Promise.all([
    sandbox.page.waitForEvent("filechooser"),
    sandbox.click("File").then(() => sandbox.click("Open…")),
  ]);
  await chooser.setFiles(path);
}

function dropFiles({ page }, files) {
  const entries = Object.entries(files).map(([name, contents]) => [
    name,
    [...Buffer.from(contents)],
  ]);
  return page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true });
    document.querySelector("canvas").dispatchEvent(event);
  }, entries);
}

test("a world goes on exactly from the desktop to the page, and back", async (t) => {
  const [sandbox, directory] = [await createSandbox(t, environment), createTemporaryDirectory(t)];
  const desktopWorld = join(directory, "from desktop.shoal");
  runDesktop("run", "kelp-forest", "--ticks", "100", "--save", desktopWorld);
  await sandbox.open("?paused");
  await openByDialog(sandbox, desktopWorld);
  await sandbox.waitForStatus("the world", ({ ticks }) => ticks === 100);
  await sandbox.send("step 100");
  const pageWorld = await downloadBy(sandbox, directory, () => sandbox.press("Control+s"));
  assert.equal(pageWorld, join(directory, "kelp-forest.shoal"));
  assert.equal(
    getDesktopHash(pageWorld, "--ticks", "100"),
    getDesktopHash("kelp-forest", "--ticks", "300"),
  );

  const largeWorld = join(directory, "large.shoal");
  runDesktop("run", "predation", "--total", "200001", "--ticks", "0", "--save", largeWorld);
  await openByDialog(sandbox, largeWorld);
  await sandbox.waitForNotice(
    "large.shoal has 200001 animals, and the limit is 200000 in a browser",
  );
});

test("a dropped scenario finds its seabed, and an ambiguous grid is asked about", async (t) => {
  const [sandbox, directory] = [await createSandbox(t, environment), createTemporaryDirectory(t)];
  await sandbox.open("?paused");
  const scenario = "terrain.from = 'bay.tif'\nspecies.cod.count = 50";
  await dropFiles(sandbox, { "bay.toml": scenario });
  await sandbox.waitForNotice("together with the file that names it");
  const files = { "bay.tif": readFileSync(join(SURVEYS, "lzw-tiles.tif")), "bay.toml": scenario };
  await dropFiles(sandbox, files);
  await sandbox.waitForStatus("the scenario", ({ name }) => name === "bay");
  await sandbox.send("step 30");
  for (const [name, contents] of Object.entries(files))
    writeFileSync(join(directory, name), contents);
  const status = await sandbox.getStatus();
  assert.equal(status.state_hash, getDesktopHash(join(directory, "bay.toml"), "--ticks", "30"));

  const grid = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\n10 20\n30 40\n";
  await dropFiles(sandbox, { "depths.asc": grid });
  await sandbox.click("Depths, counted downward", "radio");
  await sandbox.click("Use this seabed");
  await sandbox.waitForNotice("depths.asc has 2 x 2 heights");
  await sandbox.click("File");
  const saved = await downloadBy(sandbox, directory, () => sandbox.click("Save the scenario…"));
  assert.match(readFileSync(saved, "utf8"), /from = "depths.asc"\npositive = "down"/);
});

test("a chart and a screenshot are downloads", async (t) => {
  const viewport = { width: 800, height: 600 };
  const [sandbox, directory] = [
    await createSandbox(t, environment, { viewport }),
    createTemporaryDirectory(t),
  ];
  const readPngSize = (path) => [16, 20].map((offset) => readFileSync(path).readUInt32BE(offset));
  await sandbox.open("?paused");
  assert.deepEqual(
    readPngSize(await downloadBy(sandbox, directory, () => sandbox.press("p"))),
    [800, 600],
  );
  await sandbox.send("step 60");
  await sandbox.click("Charts");
  const picture = await downloadBy(sandbox, directory, () => sandbox.click("Save the picture…"));
  assert.deepEqual(readPngSize(picture), [1280, 720]);
  const numbers = await downloadBy(sandbox, directory, () => sandbox.click("Save the numbers…"));
  assert.match(
    readFileSync(numbers, "utf8"),
    /^seconds,species,alive,.*\n0.0,sardine,1200,.*\n2.0,shark,/s,
  );
});
