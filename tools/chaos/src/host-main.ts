import { breakGuard } from "./guards.ts";
import type { HostSetup } from "./host.ts";

const setup: HostSetup = JSON.parse(process.argv[2] ?? "");
if (setup.broken) breakGuard(setup.broken);
const { serve } = await import("./host.ts");
serve(setup);
