import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "../../src/videau/pages/dice/vendor/js-sha256.js";

test("the SHA-256 that checks the dice agrees with OpenSSL's at every length of padding", () => {
  for (let length = 0; length < 130; length++) {
    const bytes = Buffer.from(Array.from({ length }, (_, at) => 151 * at + length));
    const key = bytes.subarray(0, 64);
    assert.equal(sha256.hex([...bytes]), createHash("sha256").update(bytes).digest("hex"));
    assert.deepEqual(sha256.hmac.array([...key], [...bytes]), [...createHmac("sha256", key).update(bytes).digest()]);
  }
});
