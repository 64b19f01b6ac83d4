export type { GatewayConfig } from "./config.ts";
export { API_KEY } from "./config.ts";
export { type Configure, type Gateway, OPENCLAW, type Scratch, startGateway } from "./gateway.ts";
export { installPacked, loadPlugin } from "./plugins.ts";
