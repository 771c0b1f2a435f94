import assert from "node:assert/strict";
import test from "node:test";
import { methods } from "hitgrid";
import { playScene } from "./scripted-scene.js";
import { readProjectFile } from "./support.js";

for (const method of methods)
  test(`the scripted scene gives the hash that C does, with the method ${method}`, () => {
    assert.equal(playScene({ method }), readProjectFile("tests/scene/expected_hash.txt").trim());
  });
