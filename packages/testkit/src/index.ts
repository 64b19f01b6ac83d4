export {
  type Account,
  type AccountModel,
  type Connector,
  fakeChatGptTokens,
} from "./chatgpt/account.ts";
export { type HomeOptions, offlineConfig, writeCodexHome } from "./codex-home.ts";
export { codexRig, type ConnectedCodex } from "./connected-codex.ts";
export {
  FAKE_IDS,
  type FakeAppServer,
  fakeAppServer,
  type FakeHandler,
  type FakePeer,
  type Frame,
} from "./fake-app-server.ts";
export { type FlakyProxy, flakyProxy } from "./network/flaky-proxy.ts";
export { type ListeningCodex, listeningCodex } from "./listening-codex.ts";
export { MODELS } from "./chatgpt/models.ts";
export type { Reply, Step, TokenCounts } from "./model/reply.ts";
export type { Caller, ModelRequest } from "./model/request.ts";
export { type ScriptedModel, startScriptedModel } from "./model/scripted-model.ts";
export { PIXEL_PNG, type ServiceOptions } from "./model/service.ts";
export * from "./model/stream-steps.ts";
export * from "./model/text-steps.ts";
export * from "./model/tool-steps.ts";
export { processesOf, type ScratchProcess } from "./processes.ts";
export * from "./scratch-codex.ts";
export { stubMcpServer } from "./stub-mcp-server.ts";
