import { expect, test } from "vitest";
import { shellPatchOf } from "./shell-patch.ts";

const patch = "*** Begin Patch\n*** Add File: a\n+EOF\n*** End Patch";

test.each([
  [`apply_patch <<'EOF'\n${patch}\nEOF`, patch],
  [`cd src && apply_patch <<EOF\n${patch}\nEOF\n`, patch],
  [`cat > a <<'EOF'\n${patch}\nEOF`, undefined],
  [`apply_patch <<'EOF'\n${patch}\nEOF\ncat secret\nEOF`, undefined],
  [`cd $(cat secret) && apply_patch <<'EOF'\n${patch}\nEOF`, undefined],
])("only a command that is a patch and no more is one (%#)", (command, expected) => {
  expect(shellPatchOf(command)).toBe(expected);
});
