export {
  apiKeyProfile,
  authProfileStats,
  chatGptProfile,
  storeAuthProfiles,
} from "./auth-profiles.ts";
export { API_KEY, type GatewayConfig, MODELS } from "./config.ts";
export { type Configure, type Gateway, OPENCLAW, type Scratch, startGateway } from "./gateway.ts";
export { installPacked, loadPlugin, writePluginManifests } from "./plugins.ts";
